// Booking a pottery class. The bookings are kept in the browser, by public/shop.js.
const field = (name, label, more = "") =>
  `<div class="field"><label for="${name}">${label}</label><input id="${name}" name="${name}" ${more} required></div>`;

export const classes = ({ fixed }) => ({
  title: "Classes",
  body: `<h1>Pottery classes</h1><div class="two"><form id="booking" class="stack">
${field("guest", "Name")}
${field("seats", "Seats", `type="number"${fixed ? ' min="1"' : ""}`)}
${field("day", "Day", `type="date" min="${new Date().toISOString().slice(0, 10)}"`)}
<div><button>Book a class</button></div><p id="refusal" role="alert"></p></form>
<div class="panel stack"><h2>Your bookings</h2><p>An evening at the wheel is $45.00 a seat.</p><ul id="bookings" class="stack"></ul></div></div>`,
});
