// A dashboard whose every control starts a transition or an animation of 200 to 400 ms, as component libraries do.
export const CONTROLS = ["Filters", "Details", "Next period", "Add order"];

const cards = Array.from(
  { length: 12 },
  (_, n) => `<article><h2>Region ${n + 1}</h2><p>${n * 37} orders</p></article>`,
);

export const ANIMATED_APP = `<!doctype html><html lang="en"><meta charset="utf-8"><title>Orders</title>
<style>
  body { font: 16px sans-serif; margin: 24px }
  button { font: inherit; padding: 8px 16px; transition: background-color .15s }
  button:hover { background-color: #cde }
  aside { position: fixed; inset: 0 0 0 auto; width: 260px; padding: 24px; background: #eef;
    translate: 100%; visibility: hidden; transition: translate .3s, visibility .3s }
  aside.open { translate: 0; visibility: visible }
  #details { height: 0; overflow: hidden; transition: height .2s }
  #details.open { height: 80px }
  main { display: grid; grid-template-columns: repeat(4, 200px); gap: 16px }
  article { border: 1px solid #888; padding: 0 16px }
  .new { animation: enter .4s }
  @keyframes enter { from { opacity: 0; translate: 0 12px } }
</style>
<h1>Orders</h1>
<p>
  <button aria-expanded="false" onclick="this.ariaExpanded = filters.classList.toggle('open')">Filters</button>
  <button aria-expanded="false" onclick="this.ariaExpanded = details.classList.toggle('open')">Details</button>
  <button onclick="period.innerHTML = '<p class=new>Week ' + ++week">Next period</button>
  <button onclick="orders.insertAdjacentHTML('afterbegin', '<li class=new>Order ' + ++order); orders.children[5]?.remove()">Add order</button>
</p>
<aside id="filters"><h2>Filters</h2><p>All regions</p></aside>
<div id="details"><p>Orders are counted when they are paid.</p></div>
<div id="period"><p>Week 1</p></div>
<main>${cards.join("")}</main>
<ul id="orders"></ul>
<script>let week = 1, order = 0</script>`;
