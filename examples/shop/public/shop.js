const fixed = document.documentElement.dataset.build === "fixed";
const all = (selector) => [...document.querySelectorAll(selector)];
const byId = (id) => document.getElementById(id);

function on(selector, type, handler) {
  for (const element of all(selector)) element.addEventListener(type, () => handler(element));
}

on("[data-toggles]", "click", ({ dataset }) => {
  const panel = byId(dataset.toggles);
  panel.hidden = !panel.hidden;
  document.querySelector(`[data-toggles=${panel.id}][aria-expanded]`).ariaExpanded = !panel.hidden;
});

on("[data-opens]", "click", ({ dataset }) => byId(dataset.opens).showModal());

on("[role=tab]", "click", (chosen) => {
  for (const tab of all("[role=tab]")) {
    tab.ariaSelected = tab === chosen;
    byId(tab.getAttribute("aria-controls")).hidden = tab !== chosen;
  }
  for (const image of all("[role=tabpanel]:not([hidden]) img:not([src])")) image.src = image.dataset.src;
});

on("[name=group]", "change", ({ value, checked }) => {
  for (const product of all(`.product[data-group=${value}]`)) product.hidden = !checked;
});

const products = all(".product");
on("#sort", "click", (button) => {
  const cheapest = button.ariaPressed !== "true";
  button.ariaPressed = cheapest;
  const sorted = cheapest ? products.toSorted((a, b) => a.dataset.price - b.dataset.price) : products;
  document.querySelector(".grid").append(...sorted);
  if (!fixed) window.preferences.remember("sort", cheapest);
});

on("#stock", "click", async () => {
  const response = await fetch("/api/stock");
  const { stores } = await response.json();
  byId("stock-result").textContent = response.ok ? `In stock in ${stores} stores.` : "We could not look that up.";
});

on(fixed ? "#track" : "#track-parcel", "click", () => {
  byId("parcel").toggleAttribute("data-asked");
  byId("parcel").textContent = byId("parcel").hasAttribute("data-asked") ? "Order 1042 arrives on Thursday." : "";
});

on("#forget", "click", () => {
  for (const row of all("tbody tr")) row.remove();
});

const bookings = JSON.parse(localStorage.getItem("bookings") ?? "[]");
function showBookings() {
  const rows = bookings.map(({ guest, seats, day }) => {
    // A date with no time is read as midnight in UTC, which is the day before in America.
    const when = new Date(fixed ? `${day}T12:00` : day).toLocaleDateString("en-GB", { dateStyle: "long" });
    const row = document.createElement("li");
    row.textContent = `${guest}: ${seats} seats on ${when}, $${(seats * 45).toFixed(2)}`;
    return row;
  });
  byId("bookings")?.replaceChildren(...rows);
}
showBookings();

byId("booking")?.addEventListener("submit", (event) => {
  event.preventDefault();
  const booking = Object.fromEntries(new FormData(event.target));
  const isBooked = bookings.some(({ guest, day }) => guest === booking.guest && day === booking.day);
  byId("refusal").textContent = isBooked ? "You already have a booking on that day." : "";
  if (isBooked) return;
  bookings.push(booking);
  localStorage.setItem("bookings", JSON.stringify(bookings));
  event.target.reset();
  showBookings();
});
