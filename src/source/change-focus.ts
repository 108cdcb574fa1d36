// --changed: ranks what a walk could try by how near it is to the files that changed.

import { posix } from "node:path";
import type { Report } from "../core/report.js";
import { quote } from "../core/text.js";
import { importersIn } from "./imports.js";
import type { ProjectFiles } from "./project-files.js";
import { fileRoute, isOnRoute, type Route, tableRoutes } from "./routes.js";

/** Files that draw elements, and so can be seen on a screen. */
const COMPONENT = /\.([jt]sx|vue|svelte|astro|mdx|html?)$/;
const JSX = /<\/[\w.]*>|\/>/;
const COMMON_NAME = /^(index|page|layout|main|app|src|routes|components?|pages|views?|lib|utils?)$/;
/** What a framework wraps round pages, with no import. */
const LAYOUT = /(^|\/)(\+?layout|_app|_document|root)\.\w+$|(^|\/)layouts\/[^/]+\.vue$|(^|\/)app\.(vue|html)$/;
const MOST_OPENED = 30;

export const RANK = { elsewhere: 0, nearChange: 1, leadsToChange: 2, onChangedScreen: 3 } as const;

interface ChangedFile {
  file: string;
  /** The file itself if it draws elements, and else the nearest of its importers that do. */
  shownBy: Set<string>;
  /** Every file that imports it, directly or not, as far as a page. */
  usedBy: Set<string>;
  routes: Route[];
  /** The components that use those, and that no screen has shown yet. */
  unseenUsers: Set<string>;
  /** It is part of what stands round the pages: a layout, or the one page of a single-page app. */
  isInFrame: boolean;
  isSeen: boolean;
  /** It is in the frame from the first screen on, as a global style sheet is, so it may break any screen. */
  isEverywhere?: boolean;
}

/** What the focus needs to know of something that a walk could try. */
interface FocusCandidate {
  screen: string;
  label: string;
  /** Where it leads, if it is a link. */
  address?: string;
}

const isSought = ({ isSeen, unseenUsers }: ChangedFile): boolean => !isSeen || unseenUsers.size > 0;

const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** What a link or a tab that leads to this file may be called. */
function nameOf(file: string): string {
  const names = file
    .split("/")
    .map((part) => lettersOf(part.replace(/\..*/, "").replace(/(?<=.)(Page|View|Screen|Tab|Panel)$/, "")));
  return names.findLast((name) => name.length > 2 && !COMMON_NAME.test(name)) ?? "";
}

function describeChanges(changed: readonly string[], files: ProjectFiles): ChangedFile[] {
  const importers = importersIn(files);
  const draws = (file: string): boolean => COMPONENT.test(file) || (file.endsWith(".js") && JSX.test(files.text(file)));
  const htmlPages = [...files.all].filter((file) => /(?<!\.component)\.html?$/.test(file));
  const isShell = (file: string): boolean =>
    htmlPages.includes(file) &&
    (htmlPages.length === 1 || (file === "index.html" && /type="module"/.test(files.text(file))));
  return changed.map((file) => {
    const [usedBy, reached, routes] = [new Set([file]), new Set([file]), [] as Route[]];
    for (const each of usedBy) {
      const own = fileRoute(each, files);
      if (own) routes.push(own);
      for (const use of own ? [] : (importers.get(each) ?? [])) {
        const listed = tableRoutes(use, files);
        routes.push(...listed);
        if (listed.length === 0) usedBy.add(use.importer);
      }
    }
    for (const each of reached) {
      // SvelteKit runs a page's `load` without an import.
      const sibling = /\/\+(page|layout)(\.server)?\.[jt]s$/.exec(each)?.[1];
      if (sibling) reached.add(`${posix.dirname(each)}/+${sibling}.svelte`);
      if (!draws(each)) for (const { importer } of importers.get(each) ?? []) reached.add(importer);
    }
    const shownBy = new Set([...reached].filter(draws));
    const users = [...shownBy].flatMap((each) => importers.get(each) ?? []).map(({ importer }) => importer);
    const unseenUsers = new Set(users.filter((each) => usedBy.has(each) && draws(each) && !htmlPages.includes(each)));
    const isInFrame = [...usedBy].some((each) => LAYOUT.test(each) || isShell(each));
    return { file, usedBy, routes, shownBy, unseenUsers, isInFrame, isSeen: false };
  });
}

export class ChangeFocus {
  private readonly changes: ChangedFile[];
  private readonly screens = new Map<string, { url: string; files: readonly string[]; isChanged: boolean }>();
  private readonly unopened: string[];
  /** The text of the changed files, in which the address of a changed link stands. */
  private readonly text: string;

  constructor(
    private readonly ref: string,
    changed: readonly string[],
    files: ProjectFiles,
  ) {
    this.changes = describeChanges(changed, files);
    const paths = this.changes.flatMap(({ routes }) => routes.filter(({ canOpen }) => canOpen).map(({ path }) => path));
    this.unopened = [...new Set(paths)].slice(0, MOST_OPENED);
    this.text = changed.map((file) => files.text(file)).join("\n");
  }

  get coverage(): NonNullable<Report["coverage"]["changed"]> {
    const named = (seen: boolean): string[] =>
      this.changes.filter(({ isSeen }) => isSeen === seen).map(({ file }) => file);
    return { ref: this.ref, seen: named(true), unseen: named(false) };
  }

  /** The pages that the changed files are part of, as far as the source tells. */
  get pages(): string[] {
    return [...new Set(this.changes.flatMap(({ routes }) => routes.map(({ path }) => path)))];
  }

  /** For a planner that takes words. */
  get briefing(): string | undefined {
    const pages = this.pages.slice(0, MOST_OPENED).map((path) => quote(path));
    return pages.length > 0 ? `Begin with these pages, whose code has changed: ${pages.join(", ")}.` : undefined;
  }

  /** Every changed file has been seen wherever it is used, so the rest of the app need not be searched for one. */
  get isCovered(): boolean {
    return this.changes.length > 0 && this.changes.every((change) => !isSought(change) && !change.isEverywhere);
  }

  /** `files` are those that drew the screen. */
  noteScreen(id: string, url: string, files: readonly string[]): void {
    const shown = this.changes.filter(({ file, shownBy }) => files.some((each) => each === file || shownBy.has(each)));
    for (const change of shown) {
      change.isSeen = true;
      change.isEverywhere ||= change.isInFrame && this.screens.size === 0;
      for (const file of files) change.unseenUsers.delete(file);
    }
    // A production build names no files, so there the address decides.
    const byRoute =
      files.length === 0 && this.changes.some(({ routes }) => routes.some((route) => isOnRoute(url, route)));
    this.screens.set(id, { url, files, isChanged: shown.length > 0 || byRoute });
  }

  /** The path of a changed page that the walk has not been on. Each is given once. */
  takePage(): string | undefined {
    const visited = [...this.screens.values()].map(({ url }) => url.replace(/^\w+:\/\/[^/]+|[?#].*/g, ""));
    while (this.unopened[0] && visited.includes(this.unopened[0])) this.unopened.shift();
    return this.unopened.shift();
  }

  /** A factor for its score, so large that the rank decides. 0 for what need not be tried. */
  weightOf(candidate: FocusCandidate): number {
    const rank = this.rank(candidate);
    return rank === RANK.elsewhere && this.isCovered ? 0 : 1e6 ** rank;
  }

  rank({ screen, label, address }: FocusCandidate): number {
    const here = this.screens.get(screen);
    const path = address?.replace(/^\w+:\/\/[^/]+/, "");
    // Most links of a changed screen are the app's navigation, which leads away from the change.
    const staysHere =
      path === undefined || new RegExp(`["'\`]/?${path.slice(1).replace(/\W/g, "\\$&")}["'\`]`).test(this.text);
    if (here?.isChanged && staysHere) return RANK.onChangedScreen;
    if (path && this.changes.some(({ routes }) => routes.some((route) => isOnRoute(path, route))))
      return RANK.leadsToChange;
    const unseen = this.changes.filter(isSought);
    const names = [/"(.*)"/.exec(label)?.[1] ?? label, posix.basename(path ?? "").replace(/\..*/, "")]
      .map(lettersOf)
      .filter(Boolean);
    const isParent = ({ path: route }: Route): boolean => path !== undefined && route.startsWith(`${path}/`);
    if (
      unseen.some(
        ({ usedBy, routes }) => routes.some(isParent) || [...usedBy].some((file) => names.includes(nameOf(file))),
      )
    )
      return RANK.leadsToChange;
    // A component that has not shown yet may be behind a tab or a dialog of the page that uses it.
    const isNear =
      path === undefined &&
      unseen.some(({ usedBy, routes }) => routes.length > 0 && here?.files.some((file) => usedBy.has(file)));
    return isNear ? RANK.nearChange : RANK.elsewhere;
  }
}
