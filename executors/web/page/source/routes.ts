// Reads the routes that a page's router declares. Routers keep them in production builds too.

const MOST_FIBERS = 2000;
const MOST_ROUTES = 300;

/** A route object, or the props of a `<Route>` element. */
interface Declared {
  path?: unknown;
  children?: unknown;
  props?: Declared;
  basename?: string;
  router?: { routes?: unknown; basename?: string };
}

interface Fiber {
  child?: Fiber | null;
  sibling?: Fiber | null;
  memoizedProps?: Declared | null;
  stateNode?: { current?: Fiber };
}

interface VueRouter {
  getRoutes(): { path: string; redirect?: unknown }[];
  options: { history: { base: string } };
}

const SHOWS = ["element", "component", "Component", "render", "lazy"];

/** `inRouter` is false for React elements, of which only those with a path and something to show are routes. */
function pathsIn(routes: unknown, parent: string, inRouter: boolean): string[] {
  return [routes].flat(3).flatMap((each): string[] => {
    const route = (each as Declared | null)?.props ?? (inRouter ? (each as Declared | null) : undefined);
    if (!route || typeof route !== "object") return [];
    const shows = SHOWS.some((name) => name in route);
    if (!inRouter && !shows) return [];
    if (typeof route.path !== "string") return pathsIn(route.children, parent, inRouter);
    const path = route.path.startsWith("/") ? route.path : `${parent.replace(/\/\*?$/, "")}/${route.path}`;
    return [...(shows ? [path] : []), ...pathsIn(route.children, path, inRouter)];
  });
}

/** React Router and wouter. Only the outermost table is read, since the paths of an inner one are relative. */
function reactRoutes(root: Element | Document): string[] {
  const key = Object.keys(root).find((name) => name.startsWith("__reactContainer$"));
  const queue = key ? [(Reflect.get(root, key) as Fiber | null)?.stateNode?.current] : [];
  let base = "";
  for (let at = 0; at < Math.min(queue.length, MOST_FIBERS); at++) {
    const { child, sibling, memoizedProps: props } = queue[at] ?? {};
    base = props?.router?.basename ?? props?.basename ?? base;
    const table = props?.router?.routes;
    const paths = pathsIn(table ?? props?.children, "", Boolean(table));
    if (paths.length > 1) return paths.map((path) => base.replace(/\/$/, "") + path);
    queue.push(...[child, sibling].flatMap((fiber) => fiber ?? []));
  }
  return [];
}

function vueRoutes(root: Element | Document): string[] {
  const router: VueRouter | undefined = Reflect.get(root, "__vue_app__")?.config.globalProperties.$router;
  const base = router?.options.history.base.replace(/.*#/, "") ?? "";
  return router?.getRoutes().flatMap(({ path, redirect }) => (redirect ? [] : base + path)) ?? [];
}

/** TanStack Router writes a parameter as `$id`, and the pages router of Next.js as `[id]`. */
function globalRoutes(): string[] {
  const tanStack = Object.keys(Reflect.get(window, "__TSR_ROUTER__")?.routesByPath ?? {});
  const next: string[] = Reflect.get(window, "__BUILD_MANIFEST")?.sortedPages ?? [];
  return [...tanStack, ...next.filter((path) => !/^\/(_|404$|500$|api\/)/.test(path))].map((path) =>
    path.replace(/\$(\w+)|\[+([^\]]+)\]+/g, ":$1$2"),
  );
}

/** Whole addresses, with `:name` for a parameter. Routes that catch everything are left out. */
export function routes(): string[] {
  const roots = [document, ...document.querySelectorAll("body, body > *, body > * > *")].slice(0, 50);
  const paths = [...roots.flatMap((root) => [...reactRoutes(root), ...vueRoutes(root)]), ...globalRoutes()];
  const prefix = location.origin + (location.hash.startsWith("#/") ? `${location.pathname}#` : "");
  const named = paths.filter((path) => path.startsWith("/") && !/\*|\.\.\./.test(path));
  return [...new Set(named)].slice(0, MOST_ROUTES).map((path) => prefix + path);
}
