// A walk as a short map of the app: its pages, what each offers, and what its controls bring up.
import { pagePattern } from "../../checks/keys.js";
import { groupBy } from "../../core/group-by.js";
import { withMarksAs } from "../../core/mark.js";
import type { Observation } from "../../core/observation.js";
import type { Outcome } from "../../core/outcome.js";
import { fold, quote } from "../../core/text.js";
import type { Walk } from "../../run/graph/walks.js";
import { noticesIn } from "../../snapshot/notices.js";
import { treeOf } from "../../snapshot/tree.js";
import { type Detail, fieldName, partsOf, type ScreenParts } from "./screen-parts.js";

/** A screen, with the step that first led to it. */
interface MappedScreen {
  observation: Observation;
  address?: string;
  via?: Outcome;
  /** The screen on which that step was made. */
  before?: Observation;
}

/** From the most to the least. */
const DETAILS: Detail[] = [
  { options: 12, controls: 30, rows: 14, text: 500 },
  { options: 8, controls: 20, rows: 10, text: 320 },
  { options: 6, controls: 16, rows: 8, text: 200 },
  { options: 5, controls: 12, rows: 6, text: 120 },
  { options: 4, controls: 10, rows: 4, text: 60 },
  { options: 3, controls: 6, rows: 2, text: 0 },
];

/** A page with no more controls than this that its neighbour lacks is told by them alone. */
const ALIKE_CONTROLS = 2;

export function mappedScreens(walks: readonly Walk[], screens: ReadonlyMap<string, Observation>): MappedScreen[] {
  const mapped = new Map<string, MappedScreen>();
  for (const { start, steps } of walks) {
    for (const { to, from, outcome } of [{ to: start, from: undefined, outcome: undefined }, ...steps]) {
      const observation = to && screens.get(to.screen);
      if (!observation || mapped.has(to.screen)) continue;
      mapped.set(to.screen, {
        observation,
        address: to.address,
        via: outcome,
        before: from && screens.get(from.screen),
      });
    }
  }
  return [...mapped.values()];
}

const pageOf = ({ observation: { url, title } }: MappedScreen): string => (url ? pagePattern(url) : title);

/** The options that hand-made selects showed when they were opened, by the name of the field. */
function openedOptions(screens: readonly MappedScreen[]): Map<string, string[]> {
  const found = new Map<string, string[]>();
  for (const { observation, via, before } of screens) {
    const options = observation.nodes.filter(({ role }) => role === "option").map(({ name }) => name);
    const select = observation.nodes.find(({ role, expanded }) => role === "combobox" && expanded);
    const pressed = before?.nodes.find(
      ({ role, box }) => role === "combobox" && box.x === via?.element?.box.x && box.y === via.element.box.y,
    );
    const name = select
      ? fieldName(select, treeOf(observation))
      : before && pressed && fieldName(pressed, treeOf(before));
    if (name && options.length > 0 && !found.has(name)) found.set(name, options);
  }
  return found;
}

const listed = (title: string, items: string[], most: number): string | false =>
  items.length > 0 &&
  `${title}: ${items.slice(0, most).join(" ")}${items.length > most ? ` +${items.length - most}` : ""}`;

const CHECKBOX = "(checkbox)";

function partLines({ fields, controls, headings, texts }: ScreenParts, detail: Detail): string[] {
  const boxes = fields.filter((field) => field.endsWith(CHECKBOX));
  return [
    listed("headings", headings, detail.rows),
    listed(
      "fields",
      fields.filter((field) => !boxes.includes(field)),
      detail.controls + 6,
    ),
    listed(
      "checkboxes",
      boxes.map((box) => box.slice(0, -CHECKBOX.length)),
      detail.controls,
    ),
    listed("controls", controls, detail.controls),
    texts.length > 0 && detail.text > 0 && `text: ${quote(texts.join(" · "), detail.text)}`,
  ].filter((line) => line !== false);
}

/** What makes two lines the same part: not its count, its state or its value. */
const identityOf = (part: string): string =>
  part.replace(/(?<=")(?=[(×→])(\((?:select|date|time|number))?.*$/s, "$1").replace(/\d+/g, "0");

function viaText({ via, before }: MappedScreen): string {
  const { name = "", role, box } = via?.element ?? {};
  const pressed = before?.nodes.find((node) => node.role === role && node.box.x === box?.x && node.box.y === box.y);
  const label = name || pressed?.description;
  return label ? quote(label, 30) : (role ?? via?.action.verb ?? "a step");
}

interface Page {
  address: string;
  first: ScreenParts;
  lines: string[];
  told: Set<string>;
}

const saysEmpty = (text: string): boolean => noticesIn(fold(text)).includes("an empty state");

const allOf = (parts: ScreenParts): string[] => [...parts.fields, ...parts.controls, ...parts.headings, ...parts.texts];

/** Pages under one path, such as those of records, mostly differ only in their data. */
function firstLines(screen: MappedScreen, { address, first }: Page, neighbour: Page | undefined, detail: Detail) {
  const head = `${address}${screen.via?.element ? ` (by ${viaText(screen)})` : ""}`;
  const more = first.controls.filter((control) => !neighbour?.told.has(identityOf(control)));
  return neighbour && more.length <= ALIKE_CONTROLS && first.fields.length === neighbour.first.fields.length
    ? [`${head} is like ${neighbour.address}${more.length > 0 ? `, with ${more.join(" ")}` : ""}`]
    : [head, ...partLines(first, detail).map((line) => `  ${line}`)];
}

/** What a step brought up on a page that is known. `forms` are those that have been told, on any page. */
function laterLines(screen: MappedScreen, parts: ScreenParts, page: Page, forms: Set<string>, detail: Detail) {
  const news = (all: string[]) => all.filter((part) => !page.told.has(identityOf(part)));
  const isAnotherRecord = screen.before && screen.before.url?.split("?")[0] !== screen.observation.url?.split("?")[0];
  const fields = news(parts.fields);
  const controls = [...new Set([...(fields.length > 0 ? parts.submits : []), ...news(parts.controls)])];
  const [headings, texts] = isAnotherRecord ? [[], []] : [news(parts.headings), news(parts.texts)];
  // Filters that the walk had set before may be why nothing is found.
  if (fields.length + controls.length === 0 && texts.some(saysEmpty)) return [];
  if (fields.length + controls.length === 0 && screen.via?.action.verb !== "press") return [];
  const form = fields.map(identityOf).join();
  const brief = { ...detail, rows: Math.ceil(detail.rows / 3), text: Math.ceil(detail.text / 3) };
  const told =
    fields.length > 1 && forms.size === forms.add(form).size
      ? ["the same fields as above", listed("controls", controls, detail.controls)].filter((part) => part !== false)
      : partLines({ ...parts, fields, controls, headings, texts }, brief);
  return told.length > 0 ? [`  after ${viaText(screen)}: ${told.join("; ")}`] : [];
}

function partsOfAll(screens: readonly MappedScreen[], detail: Detail): Map<MappedScreen, ScreenParts> {
  const options = openedOptions(screens);
  const all = new Map(
    screens.map((screen) => [screen, partsOf(screen.observation, (field) => options.get(field), detail)]),
  );
  const firsts = groupBy(screens, pageOf).flatMap(([first]) => (first && all.get(first)) || []);
  const onFirsts = structuredClone(firsts);
  const isOnAll = (part: string, sort: "controls" | "headings") =>
    firsts.length > 2 && onFirsts.every((parts) => parts[sort].includes(part));
  const shared = firsts[0]?.controls.filter((control) => isOnAll(control, "controls")) ?? [];
  for (const [{ before, observation }, parts] of all) {
    // A message outlasts the step that brought it.
    const handles = new Set(before?.nodes.map(({ handle }) => handle));
    const stayed = new Set(observation.nodes.flatMap(({ handle, name }) => (handles.has(handle) ? name : [])));
    parts.texts = parts.texts.filter((text) => !stayed.has(text));
    parts.headings = parts.headings.filter((heading) => !isOnAll(heading, "headings"));
    parts.frame.push(...shared);
    parts.controls = parts.controls.filter((control) => !shared.includes(control));
  }
  return all;
}

function mapText(screens: readonly MappedScreen[], detail: Detail): string[] {
  const pages = new Map<string, Page>();
  const forms = new Set<string>();
  const frame = new Map<string, string>();
  const folderOf = (page: string): string => page.replace(/[^/]*$/, "");
  for (const [screen, parts] of partsOfAll(screens, detail)) {
    for (const part of parts.frame) if (!frame.has(identityOf(part))) frame.set(identityOf(part), part);
    const key = pageOf(screen);
    const address = screen.address === undefined ? quote(screen.observation.title, 60) : quote(screen.address, 80);
    const known = pages.get(key);
    const page = known ?? { address, first: parts, lines: [], told: new Set() };
    const neighbour = [...pages].find(([other]) => folderOf(key).length > 1 && folderOf(other) === folderOf(key))?.[1];
    page.lines.push(
      ...(known ? laterLines(screen, parts, page, forms, detail) : firstLines(screen, page, neighbour, detail)),
    );
    pages.set(key, page);
    for (const part of allOf(parts)) page.told.add(identityOf(part));
  }
  const shared = listed("Header and menus", [...frame.values()], detail.controls + 6);
  return [...(shared ? [shared] : []), ...[...pages.values()].flatMap(({ lines }) => lines)];
}

/** In as much detail as fits in `room` characters. What is cut at the least detail is counted. */
export function appMap(screens: readonly MappedScreen[], room: number): string {
  let lines: string[] = [];
  for (const detail of DETAILS) {
    lines = mapText(screens, detail).map((line) => withMarksAs(line, "‹typed›"));
    if (lines.join("\n").length <= room) return lines.join("\n");
  }
  // The pages matter most, then their first screens, and last what their controls bring up.
  const rank = (line: string): number => (line.startsWith("  after ") ? 2 : line.startsWith("  ") ? 1 : 0);
  let left = room - 80;
  const order = [...lines.keys()].sort((a, b) => rank(lines[a] ?? "") - rank(lines[b] ?? ""));
  const kept = new Set(
    order.filter((index) => {
      left -= (lines[index]?.length ?? 0) + 1;
      return left >= 0;
    }),
  );
  return [
    ...lines.filter((_, index) => kept.has(index)),
    `… ${lines.length - kept.size} lines left out. Raise --max-chars.`,
  ].join("\n");
}
