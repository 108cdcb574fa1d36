// Runs in a page. Makes the edits that plan.js has worked out, and returns a way to undo its style and content.
window.applyMutation = ({ path, style, attributes = {}, html, append }) => {
  const element = document.querySelector(path);
  const [oldStyle, oldNodes] = [element.style.cssText, [...element.childNodes]];
  for (const declaration of style?.split(";") ?? []) {
    element.style.setProperty(...declaration.split(":"), "important");
  }
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  if (html !== undefined) element.innerHTML = html;
  if (append) element.insertAdjacentHTML("beforeend", append);
  return () => {
    element.style.cssText = oldStyle;
    if (html !== undefined) element.replaceChildren(...oldNodes);
    if (append) element.lastChild.remove();
  };
};

/** Waits for the app to have drawn the elements. */
window.applyWhenReady = (mutations) => {
  const ready = document.readyState === "complete" && mutations.every(({ target }) => document.querySelector(target));
  if (ready) mutations.forEach(window.applyMutation);
  else setTimeout(window.applyWhenReady, 20, mutations);
};
