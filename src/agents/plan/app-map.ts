// A walk as a short map of the app: its pages, what each offers, and what its controls bring up.
import { pagePattern } from "../../checks/keys.js";
import { marksIn } from "../../core/mark.js";
import type { Observation } from "../../core/observation.js";
import type { Outcome } from "../../core/outcome.js";
import { quote } from "../../core/text.js";
import type { Walk } from "../../run/graph/walks.js";
import { treeOf } from "../../snapshot/tree.js";
import { type Detail, fieldName, partsOf, type ScreenParts } from "./screen-parts.js";

/** A screen, with the step that first led to it. */
export interface MappedScreen {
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
const identityOf = (part: string): string => part.replace(/(?<=")[(×→].*$/s, "").replace(/\d+/g, "0");

function viaText(via: Outcome | undefined): string {
  const { name = "", role = "" } = via?.element ?? {};
  const target = via && "target" in via.replay && typeof via.replay.target === "object" ? via.replay.target : {};
  const hint = "description" in target ? target.description : undefined;
  return marksIn(name).length > 0
    ? "a new record"
    : name || hint
      ? quote(name || hint || "", 30)
      : via?.element
        ? role
        : (via?.action.verb ?? "a step");
}

function mapText(screens: readonly MappedScreen[], detail: Detail): string[] {
  const options = openedOptions(screens);
  const pages = new Map<string, { lines: string[]; told: Set<string> }>();
  const firstInFolder = new Map<string, { address: string; page: { told: Set<string> }; fields: number }>();
  const frame = new Map<string, string>();
  for (const screen of screens) {
    const parts = partsOf(screen.observation, (field) => options.get(field), detail);
    for (const part of parts.frame) if (!frame.has(identityOf(part))) frame.set(identityOf(part), part);
    // A message outlasts the step that brought it.
    const stayed = new Set(screen.before?.nodes.map(({ handle }) => handle));
    const left = new Set(screen.observation.nodes.flatMap(({ handle, name }) => (stayed.has(handle) ? name : [])));
    parts.texts = parts.texts.filter((text) => !left.has(text));
    const known = pages.get(pageOf(screen));
    const page = known ?? { lines: [], told: new Set<string>() };
    pages.set(pageOf(screen), page);
    const news = (all: string[]) => all.filter((part) => !page.told.has(identityOf(part)));
    const fresh = {
      frame: [],
      fields: news(parts.fields),
      controls: news(parts.controls),
      headings: news(parts.headings),
      texts: news(parts.texts),
    };
    const isAnotherRecord = screen.before && screen.before.url?.split("?")[0] !== screen.observation.url?.split("?")[0];
    if (!known) {
      const address = screen.address === undefined ? quote(screen.observation.title, 60) : quote(screen.address, 80);
      const head = `${address}${screen.via?.element ? ` (by ${viaText(screen.via)})` : ""}`;
      // Pages under one path, such as those of records, differ only in their data.
      const folder = pageOf(screen).replace(/[^/]*$/, "");
      const model = folder.length > 1 ? firstInFolder.get(folder) : undefined;
      const more = model && parts.controls.filter((control) => !model.page.told.has(identityOf(control)));
      if (model && more && more.length <= ALIKE_CONTROLS && parts.fields.length === model.fields)
        page.lines.push(`${head} is like ${model.address}${more.length > 0 ? `, with ${more.join(" ")}` : ""}`);
      else page.lines.push(head, ...partLines(parts, detail).map((line) => `  ${line}`));
      if (!model) firstInFolder.set(folder, { address, page, fields: parts.fields.length });
    } else if (
      fresh.fields.length + fresh.controls.length > 0 ||
      (!isAnotherRecord && screen.via?.action.verb === "press")
    ) {
      const brief = { ...detail, rows: Math.ceil(detail.rows / 3), text: Math.ceil(detail.text / 3) };
      const told = partLines(isAnotherRecord ? { ...fresh, headings: [], texts: [] } : fresh, brief);
      if (told.length > 0) page.lines.push(`  after ${viaText(screen.via)}: ${told.join("; ")}`);
    }
    for (const part of [...parts.fields, ...parts.controls, ...parts.headings, ...parts.texts])
      page.told.add(identityOf(part));
  }
  const shared = listed("Header and menus", [...frame.values()], detail.controls + 6);
  return [...(shared ? [shared] : []), ...[...pages.values()].flatMap(({ lines }) => lines)];
}

/** In as much detail as fits in `room` characters. What is cut at the least detail is counted. */
export function appMap(screens: readonly MappedScreen[], room: number): string {
  let lines: string[] = [];
  for (const detail of DETAILS) {
    lines = mapText(screens, detail);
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
