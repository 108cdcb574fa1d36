// Names the line of source behind a sighting, while the app still shows it. Where that is not sure, it names none.
import type { Driver } from "../core/driver.js";
import type { AppEvent } from "../core/events.js";
import type { CodeLocation, Sighting } from "../core/finding.js";
import { isSameSite } from "../core/same-site.js";
import type { ElementSource, Origin } from "../core/source-facts.js";
import { fold, oneLine } from "../core/text.js";
import { elementPosition, fileOfSite } from "./elements.js";
import { originKey } from "./origin.js";
import type { ProjectFiles } from "./project-files.js";
import { framesOf, type Position, SourceMaps } from "./source-maps.js";
import { styleCause, stylePosition } from "./styles.js";
import { withoutSpaces } from "./templates.js";

const MOST_PER_SCREEN = 100;
/** A longer line is minified. */
const LONGEST_LINE = 1000;

type App = Pick<Driver, "query"> & { executor: Pick<Driver["executor"], "info"> };
type FoundSource = { at?: Position; thirdParty?: string };

/** The page may have changed since the sighting, and its selector may now mean another element. */
function isSameElement({ elements: [element] }: Sighting, { text, thirdParty }: ElementSource): boolean {
  const recorded = withoutSpaces(fold(element?.text ?? "")).replace(/…$/, "");
  const shown = withoutSpaces(fold(text));
  return thirdParty !== undefined || shown === "" || shown.includes(recorded.slice(0, 20));
}

export class SourceLocator {
  private readonly known = new Set<string>();
  private readonly mapsByOrigin = new Map<string, SourceMaps>();

  constructor(private readonly files: ProjectFiles) {}

  /** What is known of those sightings that it has not seen before. `events` hold the stacks of their errors. */
  async locate(sightings: readonly Sighting[], app: App, events: readonly AppEvent[] = []): Promise<Origin[]> {
    const maps = this.mapsFor(app);
    if (!maps) return [];
    const fresh = sightings.filter((each) => !this.known.has(originKey(each))).slice(0, MOST_PER_SCREEN);
    for (const sighting of fresh) this.known.add(originKey(sighting));
    // The control that set off an error or a request is seldom where the fault is, and may be gone.
    const onElements = fresh.filter(
      ({ kind, elements }) => elements[0] && !/^(page-error|failed-request|crash)$/.test(kind),
    );
    const elements = onElements.map((each) => ({
      selector: each.elements[0]?.selector ?? "",
      rule: styleCause(each)?.selector,
    }));
    const sources = elements.length > 0 ? await app.query("sources", { elements }).catch(() => undefined) : [];
    const origins = fresh.map(async (sighting): Promise<Origin[]> => {
      const source = sources?.[onElements.indexOf(sighting)];
      const search = source ? this.ofElement(sighting, source, maps) : this.ofError(sighting, events, app, maps);
      // A map that cannot be read costs the finding its line, and nothing more.
      const { at, thirdParty } = await search.catch((): FoundSource => ({}));
      const code = this.codeAt(at);
      return code || thirdParty ? [{ key: originKey(sighting), code, thirdParty }] : [];
    });
    return (await Promise.all(origins)).flat();
  }

  /** The line of elements that share a name, such as the rows' "Delete", if it is the same for all. */
  async sharedLine(sources: readonly (ElementSource | null)[], app: App): Promise<CodeLocation | undefined> {
    const maps = this.mapsFor(app);
    if (!maps) return undefined;
    const lines = sources.map((source) => source && elementPosition(source, maps).catch(() => undefined));
    const [first, ...others] = await Promise.all(lines);
    return first && others.every((at) => at?.file === first.file && at.line === first.line)
      ? this.codeAt(first)
      : undefined;
  }

  /** The project's files that drew the present screen, or that it loaded as they are. */
  async filesOnScreen(app: App): Promise<string[]> {
    const maps = this.mapsFor(app);
    const rendered = maps && (await app.query("rendered", {}).catch(() => undefined));
    if (!maps || !rendered) return [];
    const loaded = rendered.urls.map(async (url) => {
      const served = await maps.load(url);
      return served && maps.fileOf(url, served.text);
    });
    const found = await Promise.allSettled([...rendered.sites.map((site) => fileOfSite(site, maps)), ...loaded]);
    return [...new Set(found.flatMap((each) => ("value" in each && each.value) || []))];
  }

  private codeAt(at: Position | undefined): CodeLocation | undefined {
    return at && this.files.line(at.file, at.line).length <= LONGEST_LINE
      ? { file: at.file, line: at.line }
      : undefined;
  }

  /** An address of a remote browser may mean another server here. */
  private mapsFor({ executor: { info } }: App): SourceMaps | undefined {
    if (!info.startUrl?.startsWith("http") || info.remote) return undefined;
    const { origin } = new URL(info.startUrl);
    const maps = this.mapsByOrigin.get(origin) ?? new SourceMaps(this.files, info.startUrl);
    this.mapsByOrigin.set(origin, maps);
    return maps;
  }

  private async ofElement(sighting: Sighting, source: ElementSource, maps: SourceMaps): Promise<FoundSource> {
    if (!isSameElement(sighting, source)) return {};
    if (source.thirdParty) return { thirdParty: source.thirdParty };
    const cause = styleCause(sighting);
    const rule = cause && (await stylePosition(cause, source.sheets, maps));
    return { at: rule ?? (await elementPosition(source, maps)) };
  }

  /** The first frame of the stack that is not a library's. */
  private async ofError(
    sighting: Sighting,
    events: readonly AppEvent[],
    app: App,
    maps: SourceMaps,
  ): Promise<FoundSource> {
    const message = sighting.kind === "page-error" && sighting.cause?.rule.replace(/…$/, "");
    const errors = events.filter((event) => event.type === "page-error");
    const error = message ? errors.find((event) => oneLine(event.message, 2000).includes(message)) : undefined;
    const frames = framesOf(error?.stack ?? "");
    for (const frame of frames) {
      const at = await maps.resolve(frame);
      if (typeof at === "object") return { at };
      if (at === undefined) break;
    }
    // An app may keep its own scripts on another site, but then it has none on its own.
    const page = app.executor.info.startUrl ?? "";
    const isForeign = (url: string): boolean => url.startsWith("http") && !isSameSite(url, page);
    if (!frames[0] || !frames.every(({ file }) => isForeign(file))) return {};
    const [, ...loaded] = (await app.query("rendered", {}))?.urls ?? [];
    return loaded.some((url) => !isForeign(url)) ? { thirdParty: new URL(frames[0].file).host } : {};
  }
}
