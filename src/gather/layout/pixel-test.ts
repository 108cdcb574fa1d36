// Tests what the geometry proposes on the pixels of the live app.

import type { Ink, LayoutCandidate, LayoutFault, MeasuredFault } from "../../checks/layout/faults.js";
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
import type { PartRecord } from "../../core/layout-facts.js";
import type { ElementRecord } from "../../core/outcome.js";
import { oneLine } from "../../core/text.js";
import { decode, type Raster } from "../../image/raster.js";
import { causeOf } from "./cause.js";
import { takeEvidence } from "./evidence.js";
import { measureInk } from "./ink.js";
import { LAYOUT_CHECKS, type LayoutScan, scan } from "./scan.js";
import { suspectOf, type TestedSuspects } from "./tested.js";

/** A defect is dropped when this many of its candidates have been cleared. */
const TRIES = 3;
const MAX_PLACES = 50;
const MAX_AREA: Size = { width: 1400, height: 500 };

const isShown = (fault: LayoutFault, ink: Ink): boolean =>
  LAYOUT_CHECKS.some((check) => check.kind === fault.kind && check.isShown(fault, ink));

function limited(area: Box): Box {
  const [width, height] = [Math.min(area.width, MAX_AREA.width), Math.min(area.height, MAX_AREA.height)];
  const { x, y } = centre(area);
  return { x: x - width / 2, y: y - height / 2, width, height };
}

/** One of each variant before a second of any. */
function varied(candidates: readonly LayoutCandidate[]): LayoutCandidate[] {
  const firsts = [...new Set(candidates.map(({ variant }) => variant))].flatMap(
    (variant) => candidates.find((candidate) => candidate.variant === variant) ?? [],
  );
  return [...new Set([...firsts, ...candidates.slice(0, TRIES)])].slice(0, TRIES);
}

export class PixelTest {
  /** The kinds of which a candidate could not be captured. */
  readonly unseen = new Set<LayoutCandidate["kind"]>();
  /** Of each defect that too little ink showed, the first candidate that was measured. */
  readonly cleared: MeasuredFault[] = [];
  private pictures = 0;

  constructor(
    private readonly driver: Driver,
    private readonly options: { folder: string; name: string; signal?: AbortSignal; tested?: TestedSuspects },
  ) {}

  /** The parts of a layout are never stored, so they need not go through redaction. */
  async scan(): Promise<LayoutScan> {
    this.options.signal?.throwIfAborted();
    return scan((await this.driver.executor.queries.layouts?.({})) ?? []);
  }

  /**
   * Each defect of which the pixels show a candidate. `page` is the picture of the page,
   * which those that were cleared refer to.
   */
  async confirm(defects: readonly LayoutCandidate[][], viewport: Size, page?: Picture): Promise<MeasuredFault[]> {
    const shown: [MeasuredFault, LayoutCandidate][] = [];
    for (const candidates of defects) {
      const failed = new Set<LayoutCandidate>();
      for (const candidate of varied(candidates)) {
        this.options.signal?.throwIfAborted();
        const others = candidates.filter((one) => one.variant === candidate.variant && !one.loose && !failed.has(one));
        const found = await this.try(candidate, others, viewport, page).finally(() =>
          this.driver.query("restoreParts", {}),
        );
        if (found) {
          shown.push([found, candidate]);
          break;
        }
        failed.add(candidate);
      }
    }
    // Rules cost much less when they are looked up together.
    return Promise.all(
      shown.map(async ([found, candidate]) =>
        "cause" in found ? found : Object.assign(found, { cause: await causeOf(this.driver, candidate) }),
      ),
    );
  }

  /** Scrolls to the candidate, and gives it in its new place. One that needs no scrolling comes back as it is. */
  private async approach(candidate: LayoutCandidate): Promise<LayoutCandidate> {
    const { subject: handle, edge, area } = candidate;
    const vantage = candidate.vantage ?? { to: "point", point: centre(area) };
    const page = !this.driver.executor.capabilities.fullCapture;
    const { x = 0, y = 0 } = (await this.driver.query("scrollToPart", { handle, vantage, page })) ?? {};
    if (x === 0 && y === 0) return candidate;
    // The edge of a viewport or a scroller stays where it is.
    const stays = candidate.variant === "scrolls-inside";
    const moved = edge && !stays ? { ...edge, at: edge.at + (isAcross(edge.side) ? x : y) } : edge;
    return { ...candidate, area: shift(area, x, y), edge: moved };
  }

  private async try(
    proposed: LayoutCandidate,
    others: LayoutCandidate[],
    viewport: Size,
    page?: Picture,
  ): Promise<MeasuredFault | undefined> {
    const candidate = await this.approach(proposed);
    const { subject, rival, area, vantage, cover, loose, named, blame, example, ...fault } = candidate;
    const before = await this.records([subject, ...named]);
    const { tested } = this.options;
    const suspect = suspectOf(candidate, before, viewport);
    const known = tested?.shown(suspect);
    if (known) return { ...known, alike: await this.placesOf(others, named[0]) };
    const ink = tested?.cleared(suspect) ?? (await this.measure(candidate, viewport));
    if (!ink) return undefined;
    const key = this.driver.secrets.redact(fault.key);
    const onPage = page && candidate === proposed && contains(page.box, centre(area)) ? page : undefined;
    if (!isShown(fault, ink)) {
      tested?.note(suspect, ink);
      const isFirst = !this.cleared.some((other) => other.kind === fault.kind && other.key === key);
      if (isFirst && onPage)
        this.cleared.push({
          ...fault,
          key,
          ink,
          cleared: true,
          elements: before.slice(1),
          alike: [],
          viewport,
          picture: onPage,
        });
      return undefined;
    }
    const after = await this.records([subject, ...named]);
    // What a script is moving is only passing through.
    const still = (one: ElementRecord, index: number) => encloses(one.box, before[index]?.box ?? one.box, 1);
    if (after.length !== named.length + 1 || !after.every(still)) return undefined;

    const alike = await this.placesOf(others, named[0]);
    const { folder, name } = this.options;
    const file = `screenshots/${name}-layout-${++this.pictures}.png`;
    const edge = /^(scrolls|blank)$/.test(fault.variant) ? fault.edge?.at : undefined;
    // The picture of the page is older, and may be of a time before the fault was there.
    const picture = await takeEvidence(this.driver, { folder, file, area, viewport, edge });
    const found = { ...fault, key, ink, elements: after.slice(1), alike, viewport, picture };
    tested?.note(suspect, ink, found);
    return found;
  }

  private placesOf(others: readonly LayoutCandidate[], own?: string) {
    const places = new Set(others.flatMap((other) => other.named[0] ?? []));
    return this.records([...places].filter((handle) => handle !== own).slice(0, MAX_PLACES));
  }

  private async records(handles: string[]): Promise<PartRecord[]> {
    const records = handles.length > 0 ? await this.driver.query("describeParts", { handles }) : [];
    return (records ?? []).flatMap((record) =>
      record ? [{ ...record, name: oneLine(record.name), text: oneLine(record.text) }] : [],
    );
  }

  /** The candidate's ink, if it can be measured. These captures are measured and thrown away, so they need no masks. */
  private async measure(candidate: LayoutCandidate, viewport: Size): Promise<Ink | undefined> {
    const { subject, rival, cover, kind } = candidate;
    const { executor } = this.driver;
    const wanted = limited(candidate.area);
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
      return { ...measureInk(shots, candidate.edge, !rival && candidate.fontSize === undefined), intercepted };
    };
    const ink = judge(plain);
    if (ink && pair && isShown(candidate, ink)) return judge(await without());
    await this.driver.query("hideParts", { handles: [] });
    return ink;
  }
}
