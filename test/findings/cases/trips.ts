/** A planner of trips that keeps them in the browser. Unless `fixed`, it takes a negative budget, and its count stays after a delete. */
export const tripsPage = (fixed = false) => `<h1>Trips</h1>
<nav><a href="#/">List</a> <a href="#/about">About</a> <a href="#/help">Help</a></nav>
<section id="other" hidden><h2></h2><p>Nothing but words</p><button onclick="this.textContent='Liked'">Like</button></section>
<section id="list"><p><span>Planned:</span> <b id="amount"></b></p><ul id="rows"></ul>
<form id="entry"><label>Name <input name="title"></label> <label>Budget <input name="budget"></label>
<button>Save</button> <p role="alert" id="said"></p></form><button type="button">Share</button></section>
<script>
let trips = JSON.parse(localStorage.trips ?? '[["Rome", 900], ["Bern", 300]]');
function draw(counts = true) {
  localStorage.trips = JSON.stringify(trips);
  rows.innerHTML = trips.map(([name, budget], at) =>
    '<li><span>' + name + '</span> <span>$' + budget + '</span> <button onclick="drop(' + at + ')">Delete</button></li>').join("");
  if (counts) amount.textContent = trips.length;
}
function drop(at) { trips.splice(at, 1); draw(${fixed}); }
entry.onsubmit = (event) => {
  event.preventDefault();
  const { title, budget } = entry.elements;
  if (!title.value || (${fixed} && budget.value < 0)) return void (said.textContent = "That is invalid");
  trips.push([title.value, budget.value]);
  entry.reset();
  said.textContent = "Saved";
  draw();
};
(onhashchange = () => {
  list.hidden = location.hash.length > 2;
  other.hidden = !list.hidden;
  other.firstChild.textContent = "All " + location.hash.slice(2);
})();
draw();
</script>`;
