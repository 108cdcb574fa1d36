// Runs in a page. Picks an element and a way by a seed, and works out the edit that gives it a defect of one kind.
// It knows nothing of proofwalk's checks: an edit is kept if the page's own geometry shows that it took.
window.planMutation = ({ kind, seed, avoid, taken, tried }) => {
  let state = seed;
  const random = () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return (state >>> 8) / 2 ** 24;
  };
  const draw = (items) => items.splice(Math.floor(random() * items.length), 1)[0];
  const page = { ...window.measures(), random, pick: (items) => draw([...items]) };
  const { rect, words, inSight } = page;
  const pathOf = (element) =>
    element === document.body
      ? "body"
      : `${pathOf(element.parentElement)}>:nth-child(${[...element.parentElement.children].indexOf(element) + 1})`;

  const faulty = avoid.flatMap((selector) =>
    selector.includes(">>>") ? [] : [...document.querySelectorAll(selector)],
  );
  const earlier = taken.map((path) => document.querySelector(path));
  const near = (a, b) => a.x < b.right + 60 && b.x < a.right + 60 && a.y < b.bottom + 60 && b.y < a.bottom + 60;
  const isFree = (each) =>
    ![...faulty, ...earlier].some((known) => each.contains(known) || known.contains(each)) &&
    !earlier.some((other) => near(rect(each), rect(other)));
  const standing = earlier.filter(inSight);

  /** A way says where it can go, what the edit for one element is, and how to tell that it took. */
  function attempt(way, { among, edit, took = () => true }) {
    const left = among.filter(isFree);
    while (left.length > 0) {
      const target = draw(left);
      const { on = target, ...change } = ((target === document.body || inSight(target)) && edit(target)) || {};
      if (Object.keys(change).length === 0) continue;
      const mutation = { ...change, way, path: pathOf(on), target: pathOf(target), text: words(target).slice(0, 40) };
      const undo = window.applyMutation(mutation);
      if (took(target) && standing.every(inSight)) return mutation;
      undo();
    }
    return undefined;
  }

  const ways = { ...window.layoutDefects(page), ...window.contentDefects(page) }[kind];
  const fresh = Object.keys(ways).filter((way) => !tried.includes(way));
  for (const names of [fresh, [...new Set(tried)]]) {
    while (names.length > 0) {
      const way = draw(names);
      const mutation = attempt(way, ways[way]);
      if (mutation) return mutation;
    }
  }
  return undefined;
};
