// The basket and the checkout. `basket` is a list of products.
import { dollars, escaped } from "./frame.mjs";

const DELIVERY = { standard: 6, express: 15 };
const FIELDS = [
  { name: "name", label: "Full name", autocomplete: "name", valid: /\S/, error: "Enter your name." },
  {
    name: "email",
    label: "Email",
    type: "email",
    autocomplete: "email",
    valid: /^\S+@\S+\.\S+$/,
    error: "Enter an email address.",
  },
  {
    name: "street",
    label: "Street address",
    autocomplete: "street-address",
    valid: /\S/,
    error: "Enter your address.",
  },
  {
    name: "postcode",
    label: "Postcode",
    autocomplete: "postal-code",
    valid: /^[\w -]{3,10}$/,
    error: "Enter your postcode.",
  },
];

const subtotal = (basket) => basket.reduce((sum, { price }) => sum + price, 0);
const line = (name, amount, kind = "") =>
  `<p class="line ${kind}"><span>${name}</span><span>${dollars(amount)}</span></p>`;
const lines = (basket) => basket.map(({ name, price }) => line(name, price)).join("");

export function cart({ basket }) {
  const filled = `<div class="panel stack">${lines(basket)}${line("Subtotal", subtotal(basket), "total")}</div>
<div class="bar"><a class="button" href="/checkout">Go to checkout</a><a class="button plain" href="/">Keep shopping</a></div>`;
  const empty = '<p>Your basket is empty.</p><div><a class="button" href="/">See all goods</a></div>';
  return {
    title: "Basket",
    body: `<div class="narrow stack"><h1>Your basket</h1>${basket.length > 0 ? filled : empty}</div>`,
  };
}

export const isComplete = (form) => FIELDS.every(({ name, valid }) => valid.test(form.get(name) ?? ""));

/** `form` is what was sent, if anything was. */
export function checkout({ basket }, form) {
  const field = ({ name, label, type = "text", autocomplete, valid, error }) => {
    const value = form?.get(name) ?? "";
    const wrong = form && !valid.test(value);
    const state = wrong ? ` aria-invalid="true" aria-describedby="${name}-error"` : "";
    return `<div class="field"><label for="${name}">${label}</label>
<input id="${name}" name="${name}" type="${type}" autocomplete="${autocomplete}" value="${escaped(value)}" required${state}>
${wrong ? `<p class="error" id="${name}-error">${error}</p>` : ""}</div>`;
  };
  return {
    title: "Checkout",
    body: `<h1>Checkout</h1><div class="two"><form method="post" action="/checkout" class="stack" novalidate>${FIELDS.map(field).join("")}
<div class="field"><label for="delivery">Delivery</label><select id="delivery" name="delivery">
<option value="standard">Standard</option><option value="express">Express</option></select></div>
<div><button>Continue</button></div></form>
<div class="panel stack"><h2>Summary</h2>${lines(basket)}${line("Subtotal", subtotal(basket), "total")}</div></div>`,
  };
}

export function review({ basket, fixed }, form) {
  const delivery = form.get("delivery") === "express" ? DELIVERY.express : DELIVERY.standard;
  const total = subtotal(basket) + (fixed ? delivery : DELIVERY.chosen);
  return {
    title: "Review your order",
    body: `<div class="narrow stack"><h1>Review your order</h1>
<p>For ${escaped(form.get("name"))}, ${escaped(form.get("street"))}, ${escaped(form.get("postcode"))}</p>
<div class="panel stack">${lines(basket)}${line("Delivery", delivery)}${line("Total", total, "total")}</div>
<form method="post" action="/thanks" class="bar"><button>Pay now</button><a class="button plain" href="/cart">Back to basket</a></form></div>`,
  };
}

export const thanks = () => ({
  title: "Thank you",
  body: '<div class="narrow stack"><h1>Thank you</h1><p>Your order is on the wheel.</p></div>',
});
