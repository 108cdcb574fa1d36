import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { judgeScreen } from "../../checks/judge.js";
import type { CheckSet } from "../../checks/registry.js";
import type { Conditions } from "../../core/conditions.js";
import type { Driver } from "../../core/driver.js";
import type { Point } from "../../core/geometry.js";
import type { Capture, Observation } from "../../core/observation.js";
import type { ReportScreen } from "../../core/report.js";
import { SeenElements } from "../../gather/content/seen.js";
import { suspectedDefects } from "../../gather/layout/probe.js";
import { TestedSuspects } from "../../gather/layout/tested.js";
import { type ProbeOptions, probeScreen } from "../../gather/screen.js";
import { blockHash, findDuplicate, type HashedPicture } from "../../image/dedup.js";
import type { Journal } from "../../journal/journal.js";
import { readScreen, SCREEN_VERSION, type StoredScreen, screenFile } from "../../journal/stored-screen.js";
import { digest, echoOf, extentKey, nodesOfScreen, textKey } from "../../snapshot/identity.js";
import type { SourceTracker } from "../../source/tracker.js";
import { masksBetween } from "./masks.js";

/** How many different pictures are kept of screens that say the same. A canvas says nothing, so it gets more. */
const LOOKS = { ordinary: 4, painted: 30 };
const TYPED_KEPT = 100;

interface KeptScreen extends HashedPicture {
  id: string;
  scroll: string;
  sizes: string;
  url?: string;
  /** The layout defects that its probe suspected. Absent until that has ended. */
  suspected?: string[];
}

export interface ScreenLook {
  driver: Driver;
  observation: Observation;
  /**
   * What the last step may have changed beyond the text: `nothing` needs no picture, and `surely` means that the step
   * changed something, and the text does not show what.
   */
  repainted: "nothing" | "perhaps" | "surely";
  pointer?: Point;
  capture?: Capture;
  signal?: AbortSignal;
}

interface ScreenStoreOptions extends Pick<ProbeOptions, "sweep" | "a11y" | "checks"> {
  conditions?: Conditions;
  checks?: CheckSet;
  sources?: SourceTracker;
}

const scrollOf = ({ scroll, nodes }: Observation): string =>
  [scroll, ...nodes.map((node) => node.scroll)].flatMap((at) => (at?.x || at?.y ? [at.x, at.y] : [])).join();

/** Shows a label that was cut or wrapped outside the viewport, where no picture is taken. */
function sizesOf(observation: Observation): string {
  const steady = nodesOfScreen(observation, true).filter((node) => node.role === "text" || node.role === "button");
  const lines = steady.map(({ name, box }) => (/\d/.test(name) ? "" : `${name} ${box.width >> 3} ${box.height >> 3}`));
  return digest([...new Set(lines)].join("\n"));
}

/** The distinct screens seen under one set of conditions. A new one is probed and journalled when it is first met. */
export class ScreenStore {
  readonly all: ReportScreen[] = [];
  private readonly byText = new Map<string, KeptScreen[]>();
  /** The key under which a text is kept, by that text and the room that its data takes. */
  private readonly byExtent = new Map<string, string>();
  private readonly starting = new Set<Driver>();
  private readonly unread = new Map<string, number>();
  private typed: string[] = [];
  private readonly measured = { seen: new SeenElements(), tested: new TestedSuspects() };

  constructor(
    readonly journal: Journal,
    readonly options: ScreenStoreOptions,
  ) {}

  /** The checks beyond the usual that its screens get, as the report's environment names them. */
  get extras(): Record<string, string> {
    return { ...(this.options.sweep && { sweep: "320-1400" }), ...(this.options.a11y && { a11y: "on" }) };
  }

  /** The app's echo of a typed value makes no new screen. */
  noteTyped(value: string): void {
    const echo = echoOf(value);
    if (!echo || this.typed.includes(echo)) return;
    this.typed = [...this.typed.slice(-TYPED_KEPT), echo];
  }

  /** The page that this driver is on was asked for by its address, so it is checked even if another says the same. */
  noteStart(driver: Driver): void {
    this.starting.add(driver);
  }

  private textOf(driver: Driver, observation: Observation): string {
    const wholePage = driver.executor.capabilities.fullCapture;
    const said = (typed: string[]) => textKey(observation, { typed, wholePage });
    // A screen that was kept before a word of it was typed is still that screen.
    const plain = said([]);
    return this.byText.has(plain) || this.typed.length === 0 ? plain : said(this.typed);
  }

  /** Whether an observation says the same as a known screen. Nothing is measured. */
  looksLike(screen: string, driver: Driver, observation: Observation): boolean {
    return this.byText.get(this.textOf(driver, observation))?.some(({ id }) => id === screen) ?? false;
  }

  async identify(visit: ScreenLook): Promise<string> {
    const text = await this.keyFor(visit, this.textOf(visit.driver, visit.observation));
    const looks = this.byText.get(text) ?? [];
    const same = looks.length > 0 ? await this.sameLook(visit, looks) : undefined;
    return (same ?? (await this.keep(visit, text))).id;
  }

  /** Screens that say the same are kept apart if one is a start page, or if its data may break its layout. */
  private async keyFor({ driver, observation }: ScreenLook, text: string): Promise<string> {
    const isStart = this.starting.delete(driver);
    const [first] = this.byText.get(text) ?? [];
    const ofPage = `${text} ${digest(observation.url ?? "")}`;
    const base = first && (this.byText.has(ofPage) || (isStart && first.url !== observation.url)) ? ofPage : text;
    const extent = `${base} ${extentKey(observation)}`;
    const suspected = this.byText.get(base)?.flatMap((look) => look.suspected ?? []);
    if (!suspected) this.byExtent.set(extent, base);
    const known = this.byExtent.get(extent);
    if (known) return known;
    const fresh = (await suspectedDefects(driver)).filter((defect) => !suspected?.includes(defect));
    const key = fresh.length > 0 ? `${base} ${digest(fresh.sort().join("\n"))}` : base;
    this.byExtent.set(extent, key);
    return key;
  }

  private async sameLook(visit: ScreenLook, looks: KeptScreen[]): Promise<KeptScreen | undefined> {
    const { observation, repainted, driver } = visit;
    const painted = observation.degenerate || observation.nodes.some((node) => node.role === "canvas");
    const sizes = sizesOf(observation);
    const sized = looks.filter((look) => look.sizes === sizes);
    const likeliest = sized[0] ?? looks[0];
    if (repainted === "nothing" || looks.length >= (painted ? LOOKS.painted : LOOKS.ordinary)) return likeliest;
    if (repainted === "surely" && sized.length === 0) return undefined;
    const scroll = scrollOf(observation);
    const comparable = looks.filter((look) => look.scroll === scroll);
    if (comparable.length === 0) return repainted === "surely" ? undefined : likeliest;

    const text = comparable[0]?.text ?? "";
    const shot = await shotOf(await captureOnce(visit), text);
    const same = await findDuplicate(shot, comparable, async ({ id }) =>
      masksBetween(
        { ...visit, observation: driver.secrets.redactDeep(observation) },
        await readScreen(this.journal.folder, id),
      ),
    );
    if (same || repainted === "surely") return same;
    // On a screen that moves by itself, a different picture proves nothing.
    const still = await findDuplicate(await shotOf(await driver.capture(), text), [shot]);
    return still ? undefined : likeliest;
  }

  private noteUnread(screen: string, what: string): void {
    const times = this.unread.get(what) ?? 0;
    this.unread.set(what, times + 1);
    if (times < 2)
      this.journal.note(`Not read on ${screen}${times > 0 ? ", and perhaps on later screens" : ""}: ${what}`);
  }

  private async keep(visit: ScreenLook, text: string): Promise<KeptScreen> {
    const { driver, observation, pointer, signal } = visit;
    const { journal } = this;
    const { conditions, sweep, a11y, checks, sources } = this.options;
    const id = `s${journal.nextNumber("screen")}`;
    const image = `screenshots/${id}.png`;
    const load = () => readFile(join(journal.folder, image));
    // Listed before the slow part, so that another worker that comes upon it does not probe it too.
    const kept: KeptScreen = { id, text, load, scroll: "unknown", sizes: sizesOf(observation), url: observation.url };
    this.byText.set(text, [...(this.byText.get(text) ?? []), kept]);
    try {
      const capture = await captureOnce(visit);
      const hashing = blockHash(capture.png);
      // It is awaited only after the probe.
      hashing.catch(() => {});
      const facts = await probeScreen(driver, {
        folder: journal.folder,
        name: id,
        observation,
        capture,
        sweep,
        a11y,
        checks,
        signal,
        ...this.measured,
      });
      // The probe closes an alert that came between the observation and the picture.
      const { png, box } = capture.unusable ? await driver.capture() : capture;
      journal.save(image, png);
      const hash = await (capture.unusable ? blockHash(png) : hashing);
      const picture = { file: image, box };
      const pixels = facts.picture && digest(await readFile(join(journal.folder, facts.picture.file)));
      const stored: StoredScreen = {
        schema_version: SCREEN_VERSION,
        text,
        hash,
        pixels,
        picture,
        pointer,
        observation,
        facts,
      };
      const masked = driver.secrets.redactDeep(stored);
      journal.save(screenFile(id), JSON.stringify(masked));
      for (const file of new Set([image, facts.picture?.file ?? image])) journal.shrink(file);
      const { title, url, viewport, skipped = [] } = observation;
      const screen = { id, image, title, url, viewport, conditions };
      journal.append("screen", screen);
      this.all.push(driver.secrets.redactDeep(screen));
      for (const what of skipped) this.noteUnread(id, what);
      await sources?.noteScreen(journal, driver, screen, () => judgeScreen(masked.facts, { checks }).sightings);
      return Object.assign(kept, { hash, scroll: scrollOf(observation), suspected: facts.layout.suspected });
    } catch (error) {
      const others = this.byText.get(text)?.filter((look) => look !== kept) ?? [];
      if (others.length > 0) this.byText.set(text, others);
      else this.byText.delete(text);
      throw error;
    }
  }
}

async function captureOnce(visit: ScreenLook): Promise<Capture> {
  visit.capture ??= await visit.driver.capture();
  return visit.capture;
}

async function shotOf({ png }: Capture, text: string): Promise<HashedPicture> {
  return { text, hash: await blockHash(png), load: async () => png };
}
