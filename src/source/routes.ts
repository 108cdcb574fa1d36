// The pages that a file is part of, by the project's folders or by its router's table.
import type { Import } from "./imports.js";
import type { ProjectFiles } from "./project-files.js";

export interface Route {
  /** With `*` for a parameter, such as `/orders/*`. */
  path: string;
  /** It is the whole path and has no parameter, so it can be opened. Otherwise it only tells which links to follow. */
  canOpen: boolean;
}

/** Each applies only where the package.json above the folder names the framework. */
const FILE_ROUTES = [
  { framework: "next", file: /^(.*?)(?:src\/)?app\/((?:.*\/)?)page\.(?:[jt]sx?|mdx)$/ },
  { framework: "next", file: /^(.*?)(?:src\/)?pages\/(?!api\/|_|404|500)(.*)\.(?:[jt]sx?|mdx)$/ },
  { framework: "@sveltejs/kit", file: /^(.*?)src\/routes\/((?:.*\/)?)\+page(?:@.*|\.server)?\.(?:svelte|[jt]s)$/ },
  { framework: "nuxt", file: /^(.*?)(?:app\/)?pages\/(.*)\.vue$/ },
  { framework: "astro", file: /^(.*?)src\/pages\/(?!404|500)(.*)\.(?:astro|mdx?)$/ },
];

export function fileRoute(file: string, files: ProjectFiles): Route | undefined {
  if (/\.html?$/.test(file) && !file.endsWith(".component.html"))
    return {
      path: `/${file.replace(/^(public|www|site|docs)\//, "").replace(/(^|\/)index\.html?$/, "")}`,
      canOpen: false,
    };
  for (const { framework, file: pattern } of FILE_ROUTES) {
    const [, root, route] = pattern.exec(file) ?? [];
    if (route === undefined || !files.text(`${root}package.json`).includes(`"${framework}"`)) continue;
    const segments = route.split("/").filter((segment) => !/^(\(.*\)|@.*|index|)$/.test(segment));
    const path = `/${segments.map((segment) => (segment.includes("[") ? "*" : segment)).join("/")}`;
    const configs = [...files.all].filter(
      (each) => each.startsWith(root ?? "") && /(next|svelte|nuxt|astro)\.config\./.test(each),
    );
    const hasBase = configs.some((config) => /\bbase(Path|URL)?\s*:/.test(files.text(config)));
    return { path, canOpen: !hasBase && !/[*(]|\/_/.test(path) };
  }
  return undefined;
}

/** The routes whose entry, in a table or in `<Route>` elements, names what is imported here. */
export function tableRoutes({ importer, offset }: Import, files: ProjectFiles): Route[] {
  const text = files.text(importer);
  const entries = [...text.matchAll(/\bpath\s*[:=]\s*["'`]([^"'`]*)["'`]/g)];
  if (entries.length === 0 || !/rout/i.test(importer + text)) return [];
  const before = text.slice(Math.max(0, offset - 300), offset);
  const names = /(?:import\s+([\w\s,{}]+?)\s*|const\s+(\w+)\s*=[\w\s.(]*\)\s*=>\s*)$/.exec(
    before.slice(before.lastIndexOf("\nimport") + 1),
  );
  const bound = (names?.[1] ?? names?.[2])?.match(/\w+/g) ?? [];
  const uses = bound.flatMap((name) => [
    ...text.matchAll(new RegExp(`(<|[cC]omponent\\s*[:=]\\s*\\{?)${name}\\b`, "g")),
  ]);
  const hasBase = /basename|Hash(Router|History)|useHash|createWebHistory\(["']\/\w/.test(text);
  return (bound.length > 0 ? uses.map(({ index }) => index) : [offset]).flatMap((at) => {
    const entry = entries.findLast(({ index }) => index < at && at - index < 300);
    // A use after the end of the entry is the frame round the routes, not one of them.
    if (!entry || /\/>|\}\s*,|<\/Route/.test(text.slice(entry.index, at))) return [];
    const written = entry[1] ?? "";
    const path = `/${written.replace(/^\//, "").replace(/:[^/]+/g, "*")}`;
    return { path, canOpen: written.startsWith("/") && !hasBase && !/[*$]/.test(path) };
  });
}

/** Whether an address ends in the route's path, as it does under a base path, a parent route or a `#`. */
export function isOnRoute(address: string, { path }: Route): boolean {
  const segmentsOf = (text: string): string[] => text.split(/[/#]/).filter(Boolean);
  const [wanted, actual] = [segmentsOf(path), segmentsOf(address.replace(/^\w+:\/\/[^/]+|\?[^#]*/g, ""))];
  if (wanted.length === 0 || actual.length < wanted.length) return wanted.length === actual.length;
  return actual.slice(-wanted.length).every((segment, index) => wanted[index] === "*" || wanted[index] === segment);
}
