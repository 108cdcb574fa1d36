// Tries what the geometry proposes on the pixels of the live app.

import { checkOf } from "../../checks/layout/checks.js";
import type { Case, Ink, Suspect } from "../../checks/layout/faults.js";
import { isAcross } from "../../checks/layout/geometry/sides.js";
import type { Driver } from "../../core/driver.js";
import type { Picture } from "../../core/finding.js";
import {
  type Box,
  boxOf,
  centre,
  contains,
  encloses,
  intersect,
  roundOut,
  type Size,
  shift,
} from "../../core/geometry.js";
import type { ElementRecord } from "../../core/outcome.js";
import { oneLine } from "../../core/text.js";
import { decode, type Raster } from "../../image/raster.js";
import { causeOf } from "./cause.js";
import { takeEvidence } from "./evidence.js";
import { measureInk } from "./ink.js";
import { type Survey, survey } from "./scan.js";

/** A defect is dropped when this many of its suspects have been cleared. */
const TRIES = 3;
const MAX_PLACES = 50;
const MAX_AREA: Size = { width: 1400, height: 500 };

function limited(area: Box): Box {
  const [width, height] = [Math.min(area.width, MAX_AREA.width), Math.min(area.height, MAX_AREA.height)];
  const { x, y } = centre(area);
  return { x: x - width / 2, y: y - height / 2, width, height };
}

/** One of each variant before a second of any. */
function varied(suspects: readonly Suspect[]): Suspect[] {
  const firsts = [...new Set(suspects.map(({ variant }) => variant))].flatMap(
    (variant) => suspects.find((suspect) => suspect.variant === variant) ?? [],
  );
  return [...new Set([...firsts, ...suspects.slice(0, TRIES)])].slice(0, TRIES);
}

export class Court {
  /** The kinds of which a suspect could not be captured. */
  readonly unseen = new Set<Suspect["kind"]>();
  private pictures = 0;

  constructor(
    private readonly driver: Driver,
    private readonly options: { folder: string; name: string; signal?: AbortSignal },
  ) {}

  /** Scenes are never stored, so they need not go through redaction. */
  async survey(): Promise<Survey> {
    this.options.signal?.throwIfAborted();
    return survey((await this.driver.executor.queries.scenes?.({})) ?? []);
  }

  /**
   * A case for each defect of which the pixels bear out a suspect. `page` is a picture of the page as it stands,
   * which serves as the evidence of whatever it shows.
   */
  async hear(defects: readonly Suspect[][], viewport: Size, page?: Picture): Promise<Case[]> {
    const upheld: [Case, Suspect][] = [];
    for (const suspects of defects) {
      const cleared = new Set<Suspect>();
      for (const suspect of varied(suspects)) {
        this.options.signal?.throwIfAborted();
        const others = suspects.filter((one) => one.variant === suspect.variant && !one.loose && !cleared.has(one));
        const found = await this.try(suspect, others, viewport, page).finally(() =>
          this.driver.query("restoreParts", {}),
        );
        if (found) {
          upheld.push([found, suspect]);
          break;
        }
        cleared.add(suspect);
      }
    }
    // Rules cost much less when they are looked up together.
    return Promise.all(
      upheld.map(async ([found, suspect]) => ({ ...found, cause: await causeOf(this.driver, suspect) })),
    );
  }

  /** Scrolls to the suspect, and gives it in its new place. One that needs no scrolling comes back as it is. */
  private async approach(suspect: Suspect): Promise<Suspect> {
    const { subject: handle, edge, area } = suspect;
    const vantage = suspect.vantage ?? { to: "point", point: centre(area) };
    const page = !this.driver.executor.capabilities.fullCapture;
    const { x = 0, y = 0 } = (await this.driver.query("scrollToPart", { handle, vantage, page })) ?? {};
    if (x === 0 && y === 0) return suspect;
    // The edge of a viewport or a scroller stays where it is.
    const stays = suspect.variant === "scrolls-inside";
    const moved = edge && !stays ? { ...edge, at: edge.at + (isAcross(edge.side) ? x : y) } : edge;
    return { ...suspect, area: shift(area, x, y), edge: moved };
  }

  private async try(proposed: Suspect, others: Suspect[], viewport: Size, page?: Picture): Promise<Case | undefined> {
    const suspect = await this.approach(proposed);
    const { subject, rival, area, vantage, cover, loose, named, blame, ...claim } = suspect;
    const before = await this.records([subject, ...named]);
    const ink = await this.upheldInk(suspect, viewport);
    if (!ink) return undefined;
    const after = await this.records([subject, ...named]);
    // What a script is moving is only passing through.
    const still = (one: ElementRecord, index: number) => encloses(one.box, before[index]?.box ?? one.box, 1);
    if (after.length !== named.length + 1 || !after.every(still)) return undefined;

    const places = new Set(others.flatMap((other) => other.named[0] ?? []));
    const alike = await this.records([...places].filter((handle) => handle !== named[0]).slice(0, MAX_PLACES));
    const { folder, name } = this.options;
    const file = `screenshots/${name}-layout-${++this.pictures}.png`;
    const edge = /^(scrolls|blank)$/.test(claim.variant) ? claim.edge?.at : undefined;
    const shown = page && suspect === proposed && edge === undefined && contains(page.box, centre(area));
    const picture = shown ? page : await takeEvidence(this.driver, { folder, file, area, viewport, edge });
    const key = this.driver.secrets.redact(claim.key);
    return { ...claim, key, ink, elements: after.slice(1), alike, viewport, picture };
  }

  private async records(handles: string[]): Promise<ElementRecord[]> {
    const records = handles.length > 0 ? await this.driver.query("describeParts", { handles }) : [];
    return (records ?? []).flatMap((record) =>
      record ? [{ ...record, name: oneLine(record.name), text: oneLine(record.text) }] : [],
    );
  }

  /** The suspect's ink, if that bears it out. These captures are measured and thrown away, so they need no masks. */
  private async upheldInk(suspect: Suspect, viewport: Size): Promise<Ink | undefined> {
    const { subject, rival, cover, kind } = suspect;
    const { executor } = this.driver;
    const wanted = limited(suspect.area);
    const area = executor.capabilities.fullCapture ? wanted : intersect(wanted, boxOf(viewport));
    if (!area) return void this.unseen.add(kind);
    const asked = cover ? { control: subject, cover } : undefined;
    const intercepted = asked && (await this.driver.query("intercepted", asked));
    if (intercepted === 0) return undefined;

    const boxes: Box[] = [];
    const without = async (...handles: string[]) => {
      await this.driver.query("hideParts", { handles });
      const capture = await executor.capture({ clip: roundOut(area) });
      if (capture.unusable) this.unseen.add(kind);
      boxes.push(capture.box);
      return decode(capture.png);
    };
    const [plain, withoutSubject] = [await without(), await without(subject)];
    const pair = rival ? { withNeither: await without(subject, rival), withoutRival: await without(rival) } : undefined;
    const judge = (plainAgain: Raster): Ink | undefined => {
      // A page that changes its size meanwhile gives captures that cannot be compared.
      const [box = area] = boxes;
      if (boxes.some((other) => !encloses(box, other) || !encloses(other, box))) return void this.unseen.add(kind);
      const shots = { box, plain, withoutSubject, rival: pair && { ...pair, plainAgain } };
      const ink = { ...measureInk(shots, suspect.edge, !rival && suspect.fontSize === undefined), intercepted };
      return checkOf(kind)?.upheld(suspect, ink) ? ink : undefined;
    };
    const ink = judge(plain);
    if (ink && pair) return judge(await without());
    await this.driver.query("hideParts", { handles: [] });
    return ink;
  }
}
