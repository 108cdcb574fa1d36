// Hides the toolbars and error overlays of development servers, so that nothing in them is checked or pressed.
// What an overlay says is passed on as an error of the page.
import { ERROR_OVERLAYS, OVERLAY_MARK } from "../../../../src/core/dev-server.js";

const DEV_TOOLS = [
  ERROR_OVERLAYS,
  "vite-plugin-checker-error-overlay",
  "#__next-build-watcher",
  "#webpack-dev-server-client-overlay",
  "#react-refresh-overlay",
  "astro-dev-toolbar",
  "#__vue-devtools-container__",
  "#vue-inspector-container",
  ".vue-inspector-container",
  "#nuxt-devtools-container",
  "#svelte-inspector-host",
  ".tsqd-parent-container",
  ".TanStackRouterDevtools",
  "#__bs_notify__",
].join();

const tell = console.debug.bind(console);
const uncaught = new Set<string>();
const told = new Set<string>();
const watched = new WeakSet<Node>();
const observer = new MutationObserver(checkDevTools);
let sheet: CSSStyleSheet | undefined;

const textIn = (root: ParentNode | null | undefined, selector: string): string =>
  (root?.querySelector(selector)?.textContent ?? "").replace(/\s+/g, " ").trim();

/** Empty for a toolbar, and for an overlay that is closed. */
function errorIn(tool: Element): { message: string; file?: string } {
  if (tool instanceof HTMLIFrameElement) return { message: textIn(tool.contentDocument, "body") };
  const root = tool.shadowRoot;
  const build = textIn(root, "[data-nextjs-dialog] [data-nextjs-terminal]");
  const message =
    textIn(root, ".message-body, #message-content") || build || textIn(root, "#nextjs__container_errors_desc");
  const file = textIn(root, ".file");
  // Some compilers give the line only in their message.
  const place = /[^\s[(]+\.\w+:\d+:\d+/.exec(`${file} ${message.replace(/ \((\d+:\d+)\)/, ":$1")}`);
  return { message, file: place?.[0] ?? file };
}

function watch(node: Node | null, subtree: boolean): void {
  if (!node || watched.has(node)) return;
  watched.add(node);
  observer.observe(node, { childList: true, subtree });
}

export function checkDevTools(): void {
  watch(document.documentElement, false);
  watch(document.body, false);
  for (const tool of document.querySelectorAll(DEV_TOOLS)) {
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(`${DEV_TOOLS} { display: none !important }`);
    }
    if (!document.adoptedStyleSheets.includes(sheet))
      document.adoptedStyleSheets = [...document.adoptedStyleSheets, sheet];
    watch(tool.shadowRoot, true);
    const { message, file } = errorIn(tool);
    // While its dialog is open, Next.js keeps the page from scrolling. The event does not leave the shadow root.
    const dialog = message ? tool.shadowRoot?.querySelector("[data-nextjs-dialog]") : undefined;
    dialog?.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
    if (!message || told.has(message)) continue;
    told.add(message);
    // An overlay that repeats an uncaught error is the same finding.
    if (![...uncaught].some((error) => message.includes(error))) tell(OVERLAY_MARK, message.slice(0, 1000), file ?? "");
  }
}

export function watchDevTools(): void {
  const note = (error: unknown): void => {
    const message = error instanceof Error ? error.message : typeof error === "string" ? error : "";
    if (message.trim() && uncaught.size < 100) uncaught.add(message.replace(/\s+/g, " ").trim());
  };
  addEventListener("error", (event) => note(event.error));
  addEventListener("unhandledrejection", (event) => note(event.reason));
  watch(document, false);
  checkDevTools();
}
