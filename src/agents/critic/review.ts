import { join } from "node:path";
import { SEVERITIES, type Sighting } from "../../core/finding.js";
import { type Box, intersect } from "../../core/geometry.js";
import { groupBy } from "../../core/group-by.js";
import type { ElementRecord } from "../../core/outcome.js";
import type { ScreenForCritic } from "../../core/planner.js";
import { quote } from "../../core/text.js";
import { cropAround, type Framed } from "../../image/draw.js";
import { type ModelPicture, type PictureLimits, pictureFor } from "../../models/picture.js";
import { prompt } from "../../models/prompt.js";
import { quotedData } from "../../models/quoted.js";
import type { SecondLook } from "./answers.js";
import { CLAIM_KINDS, type Claim, claimSighting, claimText } from "./claim.js";
import { ground, MOSTLY_INSIDE, overlapRatio } from "./ground.js";
import { isSameDefect } from "./merge.js";
import { holdsQuote, nodesShowing, quotesIn } from "./quotes.js";
import { cutTile, isBlank, tileBoxes } from "./tiles.js";

/** Verifying a claim costs a call. The prompt asks for no more than this from one picture. */
export const MAX_CLAIMS = 8;
/** How many measured findings of one kind the prompt lists as known. A claim on one of the others is dropped anyway. */
const MAX_KNOWN = 2;
/** The crop for a second look has this many pixels a point, so that small text can be read. */
const ZOOM = 2;

/** A claim with the part of the app that it points at, if that lies in the picture. */
export type PlacedClaim = Claim & { box?: Box };

export interface Question {
  /** Unique in a run, such as `s3`, `s3-2` for a tile, and `s3-2.check1` for a second look. */
  id: string;
  text: string;
  picture(limits: PictureLimits): Promise<ModelPicture>;
}

/** Whoever looks at the pictures: a model, or the caller of `review`. Undefined means that there is no answer yet. */
export interface Reviewer {
  findDefects(question: Question, tile: Box): Promise<PlacedClaim[] | undefined>;
  secondLook(question: Question): Promise<SecondLook | undefined>;
  /** Is told of each claim that is not kept. */
  onDropped?(questionId: string, claim: Claim, why: string): void;
}

/** What to look for. `format` names the prompt that says how to answer. */
export const criticPrompt = (format: "critic-json" | "critic-caller"): string =>
  `${prompt("critic", { kinds: CLAIM_KINDS.join(", "), most: MAX_CLAIMS })}\n${prompt(format)}`;

/** Reviews one screen: asks for defects tile by tile, and verifies each claim with a second look at a crop. */
export class ScreenReview {
  private readonly kept: Sighting[] = [];
  /** Every claim that got a second look, so that one seen in two tiles does not get two. */
  private readonly tried: Sighting[] = [];
  private readonly picture: Framed;

  constructor(
    private readonly reviewer: Reviewer,
    private readonly screen: ScreenForCritic,
    private readonly context: { folder: string; mission: string },
  ) {
    this.picture = { png: join(context.folder, screen.picture.file), box: screen.picture.box };
  }

  async run(): Promise<Sighting[]> {
    const tiles = tileBoxes(this.picture.box, this.screen.observation.viewport);
    for (const [index, tile] of tiles.entries()) {
      if (tiles.length === 1) await this.reviewTile(this.screen.id, tile, "a screen");
      else
        await this.reviewTile(
          `${this.screen.id}-${index + 1}`,
          tile,
          `part ${index + 1} of ${tiles.length} of a tall page`,
        );
    }
    return this.kept;
  }

  private async reviewTile(id: string, tile: Box, part: string): Promise<void> {
    const picture = (limits: PictureLimits) => cutTile(this.picture, tile, limits);
    const claims = (await this.reviewer.findDefects({ id, text: this.describe(tile, part), picture }, tile)) ?? [];
    const worstFirst = claims.toSorted((a, b) => SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity));
    for (const [index, claim] of worstFirst.slice(0, MAX_CLAIMS).entries()) {
      const why = await this.examine(claim, `${id}.check${index + 1}`);
      if (why) this.reviewer.onDropped?.(id, claim, why);
    }
  }

  /** Keeps a claim that holds. For one that does not, it says why. */
  private async examine(claim: PlacedClaim, id: string): Promise<string | undefined> {
    const { screen, context } = this;
    if (!claim.box) return "it points at nothing in the picture, so answer again with a number or a box";
    const grounded = ground(claim, claim.box, screen, context.mission, await isBlank(this.picture, claim.box));
    if (typeof grounded === "string") return grounded;
    const isHeld = ({ box }: ElementRecord) =>
      screen.heldImages?.some((held) => overlapRatio(held, box) > MOSTLY_INSIDE);
    if (grounded.elements.some(isHeld)) return "proofwalk held that image back, so the app is not to blame";
    const sighting = { ...claimSighting(claim, grounded.elements, screen.observation), picture: screen.picture };
    if (screen.measured.some((known) => isSameDefect(sighting, known))) return "a measured check has found it already";
    if (this.tried.some(({ kind, key }) => kind === sighting.kind && key === sighting.key))
      return "there is a claim of that kind on that element already, so answer again with both in one";
    this.tried.push(sighting);
    const picture = (limits: PictureLimits) => this.zoomedCrop(sighting, limits);
    const answer = await this.reviewer.secondLook({ id, text: claimText(sighting), picture });
    if (!answer) return undefined;
    if (!answer.confirmed) return "the second look did not confirm it";
    if (grounded.toRead !== undefined && !holdsQuote(answer.reads, grounded.toRead))
      return `the second look did not read ${quote(grounded.toRead, 60)}`;
    this.kept.push(sighting);
    return undefined;
  }

  private describe(tile: Box, part: string): string {
    const { observation, measured } = this.screen;
    const { title, viewport } = observation;
    const here = measured.filter(({ elements }) => !elements[0] || elements.some(({ box }) => intersect(box, tile)));
    const known = groupBy(
      here.filter(({ kind }) => CLAIM_KINDS.includes(kind)),
      ({ kind }) => kind,
    ).flatMap((ofKind) => {
      const lines = [...new Set(ofKind.map(({ kind, summary }) => `${kind}: ${quote(summary, 200)}`))];
      return lines.length > MAX_KNOWN ? [...lines.slice(0, MAX_KNOWN), `and ${lines.length - MAX_KNOWN} more`] : lines;
    });
    return [
      `The picture is ${part}, in a ${viewport.width}x${viewport.height} viewport.`,
      quotedData("screen", [`Title: ${quote(title)}`]),
      ...(known.length > 0 ? [quotedData("measured", known)] : []),
    ].join("\n");
  }

  private async zoomedCrop({ elements, summary }: Sighting, limits: PictureLimits): Promise<ModelPicture> {
    // A claim that compares its element with another can be judged only with both in view.
    const compared = quotesIn(summary)
      .map((text) => nodesShowing(text, this.screen.observation))
      .flatMap((nodes) => (nodes.length === 1 ? nodes : []))
      .filter((node) => !elements.some(({ box }) => intersect(box, node.box)));
    const crop = await cropAround(
      this.picture,
      [...elements, ...compared].map(({ box }) => box),
    );
    return pictureFor(crop.png, crop.box, limits, Math.max(1, ZOOM / crop.scale));
  }
}
