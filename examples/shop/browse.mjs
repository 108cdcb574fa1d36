// The pages for looking around. `fixed` is true in the twin that has no defects.
import { PRODUCTS } from "./catalogue.mjs";
import { dollars } from "./frame.mjs";

const picture = ({ id, name }, more = "") =>
  `<img src="/pictures/${id}.svg" alt="${name}" width="400" height="300" ${more}>`;
const CROSS = `<svg width="16" height="16" viewBox="0 0 16 16" aria-hidden="true"><path d="M2 2l12 12M14 2L2 14" stroke="currentColor" stroke-width="2"/></svg>`;

const card = (product) => `<li class="product" data-group="${product.group}" data-price="${product.price}">
<a href="/product/${product.id}"><img src="/pictures/${product.id}.svg" alt="" width="400" height="300"><span>${product.name}</span></a>
<p>${dollars(product.price)}</p></li>`;

export const home = ({ fixed }) => ({
  title: "Shop",
  body: `<section class="hero"><h1>Pots and tea, made slowly</h1><p>Small batches from one kiln, and leaves to go with them.</p></section>
<div class="bar"><h2>All goods</h2>
<button class="plain" data-toggles="filters" aria-expanded="false">Filters</button>
<button class="plain" id="sort" aria-pressed="false">Cheapest first</button></div>
<div class="panel bar" id="filters" hidden>
<label><input type="checkbox" name="group" value="Ceramics" checked> Ceramics</label>
<label><input type="checkbox" name="group" value="Tea" checked> Tea</label>
<button class="icon" data-toggles="filters"${fixed ? ' aria-label="Hide filters"' : ""}>${CROSS}</button></div>
<ul class="grid">${PRODUCTS.map(card).join("")}</ul>`,
});

const review = (who, when, words) =>
  `<li class="review"><p class="by"><b>${who}</b><span class="when">${when}</span></p><p>${words}</p></li>`;

const tab = (name, first) =>
  `<button role="tab" aria-controls="${name.toLowerCase()}" aria-selected="${Boolean(first)}">${name}</button>`;

export const product = ({ fixed }, item) => ({
  title: item.name,
  body: `<div class="two">${picture(item, 'class="large"')}
<div class="stack"><p class="eyebrow">${item.group}</p><h1>${item.name}</h1><p class="price">${dollars(item.price)}</p><p>${item.blurb}</p>
<form method="post" action="/cart" class="bar"><input type="hidden" name="add" value="${item.id}"><button>Add to basket</button>
<button type="button" class="plain" data-opens="gift">Gift options</button>
<button type="button" class="plain" id="stock">Find in a store</button></form>
<p id="stock-result" role="status"></p>
<div role="tablist" aria-label="About this item">${tab("Details", true)}${tab("Care")}${tab("Reviews")}</div>
<div role="tabpanel" id="details"><p>Packed in paper and straw. Leaves the workshop within two days.</p></div>
<div role="tabpanel" id="care" hidden><div class="bar">
<img data-src="/pictures/${fixed ? "matcha-bowl" : "care-guide"}.svg" alt="Rinsing a bowl" width="120" height="90">
<p>Keep it dry, and away from the stove.</p></div></div>
<div role="tabpanel" id="reviews" hidden><ul class="stack">
${review("Verified buyer", "3 March 2026", "Better than in the pictures.")}
${review("Repeat customer", "18 January 2026", "Arrived quickly and well packed.")}</ul></div>
</div></div>
<dialog id="gift" aria-labelledby="gift-title"><div class="stack"><h2 id="gift-title">Gift options</h2>
<p class="gift-note">We wrap each gift in handmade paper and leave the price off the packing slip. Write your greeting at checkout, and it goes on a card inside the box.</p>
<form method="dialog"><button>Close</button></form></div></dialog>`,
});

export const story = () => ({
  title: "Our story",
  body: `<div class="narrow stack"><h1>Our story</h1>
<p>We began with one wheel in a boathouse. The kiln is fired on Thursdays, and the tea is packed while it cools.</p>
<div><button class="plain" data-toggles="workshop" aria-expanded="false">See the workshop</button></div>
<figure id="workshop" hidden>${picture(PRODUCTS[1], 'class="workshop"')}<figcaption>A teapot, fresh from the kiln.</figcaption></figure></div>`,
});

const question = (asked, answer) => `<details class="panel"><summary>${asked}</summary>${answer}</details>`;

export const help = () => ({
  title: "Help",
  body: `<div class="narrow stack"><h1>Help</h1>
${question("How long does delivery take?", "<p>Two to four working days.</p>")}
${question("Can I return something?", '<p>Yes, within 30 days. Address the parcel to:</p><p class="address">Kiln &amp; Leaf returns department, The Old Boathouse, Quay 4</p>')}
${question("Are the glazes safe for food?", "<p>All of them are free of lead.</p>")}</div>`,
});

const order = (number, date, total, state) =>
  `<tr><td>${number}</td><td>${date}</td><td>${dollars(total)}</td><td>${state}</td></tr>`;
const table = (rows, more = "") =>
  `<table ${more}><thead><tr><th>Order</th><th>Date</th><th>Total</th><th>Status</th></tr></thead><tbody>${rows.join("")}</tbody></table>`;

export const orders = () => ({
  title: "Orders",
  body: `<div class="stack"><h1>Your orders</h1>
${table([order(1042, "2 May 2026", 92, "On its way"), order(1017, "9 April 2026", 18, "Delivered")])}
<p id="parcel" role="status"></p>
<div class="bar"><button class="plain" id="track">Track parcel</button>
<button class="plain" data-toggles="older" aria-expanded="false">Older orders</button>
<button class="plain" id="forget">Delete history</button></div>
${table([order(871, "14 November 2025", 42, "Delivered"), order(790, "30 August 2025", 55, "Returned")], 'id="older" hidden')}</div>`,
});

export const missing = () => ({
  title: "Not found",
  body: '<h1>No such page</h1><p><a href="/">Back to the shop</a></p>',
});
