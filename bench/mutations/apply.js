// Runs in a page. Makes the edits that plan.js has worked out.
window.applyMutation = ({ path, style, attributes = {}, html, append }) => {
  const element = document.querySelector(path);
  for (const declaration of style?.split(";") ?? []) {
    element.style.setProperty(...declaration.split(":"), "important");
  }
  for (const [name, value] of Object.entries(attributes)) {
    if (value === null) element.removeAttribute(name);
    else element.setAttribute(name, value);
  }
  if (html !== undefined) element.innerHTML = html;
  if (append) element.insertAdjacentHTML("beforeend", append);
};

/** Waits for the app to have drawn the element. */
window.applyWhenReady = (mutation) => {
  if (document.readyState === "complete" && document.querySelector(mutation.target)) window.applyMutation(mutation);
  else setTimeout(window.applyWhenReady, 20, mutation);
};
