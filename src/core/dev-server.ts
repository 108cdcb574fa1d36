// What development servers add to an app. None of it is the app's own doing.
import type { AppEvent } from "./events.js";
import { isLoopback } from "./target.js";

/** Begins the message of an error that a development server has shown in place of the app. */
export const OVERLAY_ERROR = "Dev server overlay: ";

/** Hot reloading, error reporting and toolbars of Vite, Next.js, webpack, Angular, Nuxt, Astro and their like. */
const DEV_PATH =
  /\/(__nextjs_[\w-]+|_next\/(webpack-)?hmr|_next\/static\/development|__vite_ping|__webpack_hmr|ng-cli-ws|__nuxt_devtools__|__devtools__|browser-sync\/socket\.io|livereload(\.js)?)(\/|$)|\.hot-update\.js(on)?$/;

/** The subprotocols of Vite's socket, which has no path of its own. */
const DEV_PROTOCOL = /^vite-(hmr|ping)$/;

/** The elements in which dev servers show a build error over a page that answers 500. */
export const ERROR_OVERLAYS = "vite-error-overlay, nextjs-portal";

/** The first argument of the console line by which a page tells of a dev server's error overlay. */
export const OVERLAY_MARK = "proofwalk:error-overlay";

/** From the arguments of that line. `file` is the place that the overlay names, with its line and column. */
export function overlayError([, message = "", file]: string[]): AppEvent {
  const stack = file ? `Error\n    at ${file}` : undefined;
  // The excerpt of the source that follows a compiler's message would change with every edit of the file.
  const told = message.replace(/^Transform failed with \d+ errors?: |\s*╭─.*/gs, "");
  return { type: "page-error", message: `${OVERLAY_ERROR}${told}`, source: file || "the dev server", stack };
}

export const isDevRequest = (url: string): boolean => isLoopback(url) && DEV_PATH.test(new URL(url).pathname);

export const isDevSocket = ({ url, protocol }: { url: string; protocol: string }): boolean =>
  DEV_PROTOCOL.test(protocol) || isDevRequest(url);

/** Vite answers so for a package that it has bundled anew, and then reloads the page. */
export const isOutdatedDependency = (url: string, status?: number): boolean =>
  status === 504 && /\/\.?vite\/deps\//.test(url);
