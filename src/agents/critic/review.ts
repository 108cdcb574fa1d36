import { join } from "node:path";
import { SEVERITIES, type Sighting } from "../../core/finding.js";
import { type Box, intersect } from "../../core/geometry.js";
import type { ScreenForCritic } from "../../core/planner.js";
import { quote } from "../../core/text.js";
import { cropAround, type Framed } from "../../image/draw.js";
import { PROVIDERS } from "../../models/catalog.js";
import { replyError } from "../../models/errors.js";
import { issuesText, jsonIn } from "../../models/json-reply.js";
import { type PictureLimits, pictureFor } from "../../models/picture.js";
import { prompt } from "../../models/prompt.js";
import { quotedData } from "../../models/quoted.js";
import { addUsage, NO_USAGE } from "../../models/usage.js";
import type { VisionModel, VisionRequest } from "../../models/vision.js";
import { type AnswerFormat, boxInApp, describeBoxFormat, FINDINGS, SECOND_LOOK } from "./answers.js";
import { CLAIM_KINDS, claimSighting } from "./claim.js";
import { ground } from "./ground.js";
import { isSameDefect } from "./merge.js";
import { holdsQuote } from "./quotes.js";
import { cutTile, tileBoxes } from "./tiles.js";

/** Verifying a claim costs a call. The prompt asks for no more than this from one picture. */
const MAX_CLAIMS = 8;
/** How many findings of the checks the prompt lists as already known. It bounds the prompt's length. */
const MAX_KNOWN = 20;
/** The crop for a second look has this many pixels a point, so that small text can be read. */
const ZOOM = 2;

export interface CriticContext {
  folder: string;
  mission: string;
  signal: AbortSignal;
}

/** Reviews one screen: asks for defects tile by tile, and verifies each claim with a second look at a crop. */
export class ScreenReview {
  usage = NO_USAGE;
  private readonly kept: Sighting[] = [];
  /** Every claim that got a second look, so that one seen in two tiles does not get two. */
  private readonly tried: Sighting[] = [];
  private readonly picture: Framed;
  private readonly limits: PictureLimits;

  constructor(
    private readonly model: VisionModel,
    private readonly screen: ScreenForCritic,
    private readonly context: CriticContext,
  ) {
    this.picture = { png: join(context.folder, screen.picture.file), box: screen.picture.box };
    this.limits = PROVIDERS[model.endpoint.provider].picture;
  }

  async run(): Promise<Sighting[]> {
    const tiles = tileBoxes(this.picture.box, this.screen.observation.viewport);
    for (const [index, tile] of tiles.entries()) {
      await this.reviewTile(
        tile,
        tiles.length > 1 ? `part ${index + 1} of ${tiles.length} of a tall page` : "a screen",
      );
    }
    return this.kept;
  }

  private async reviewTile(tile: Box, part: string): Promise<void> {
    const { screen, model, context } = this;
    const picture = await cutTile(this.picture, tile, this.limits);
    const system = prompt("critic", { kinds: CLAIM_KINDS.join(", "), most: MAX_CLAIMS });
    const text = `${this.describe(tile, part)}\n\nGive each box as ${describeBoxFormat(model.boxStyle, picture)}.`;
    const { findings } = await this.ask({ system, text, picture }, FINDINGS);
    const worstFirst = findings.sort((a, b) => SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity));
    for (const claim of worstFirst.slice(0, MAX_CLAIMS)) {
      const box = boxInApp(claim.box, model.boxStyle, picture);
      const grounded = box && ground(claim, box, screen, context.mission);
      if (!grounded) continue;
      const sighting = { ...claimSighting(claim, grounded.elements, screen.observation), picture: screen.picture };
      const again = this.tried.some(({ kind, key }) => kind === sighting.kind && key === sighting.key);
      if (again || screen.measured.some((known) => isSameDefect(sighting, known))) continue;
      this.tried.push(sighting);
      if (await this.survivesSecondLook(sighting, grounded.toRead)) this.kept.push(sighting);
    }
  }

  private describe(tile: Box, part: string): string {
    const { observation, measured } = this.screen;
    const { title, viewport } = observation;
    const here = measured.filter(({ elements }) => !elements[0] || elements.some(({ box }) => intersect(box, tile)));
    const known = here.slice(0, MAX_KNOWN).map(({ kind, summary }) => `${kind}: ${quote(summary, 200)}`);
    return [
      `Mission: ${this.context.mission || prompt("default-mission")}`,
      `The picture is ${part}, in a ${viewport.width}x${viewport.height} viewport.`,
      quotedData("screen", [`Title: ${quote(title)}`]),
      ...(known.length > 0 ? [quotedData("measured", known)] : []),
    ].join("\n\n");
  }

  private async survivesSecondLook({ summary, expected, elements }: Sighting, toRead?: string): Promise<boolean> {
    const boxes = elements.map(({ box }) => box);
    const crop = await cropAround(this.picture, boxes);
    const picture = await pictureFor(crop.png, crop.box, this.limits, Math.max(1, ZOOM / crop.scale));
    const text = quotedData("claim", [quote(summary, 300), ...(expected ? [`Expected: ${quote(expected, 200)}`] : [])]);
    const { confirmed, reads } = await this.ask({ system: prompt("second-look"), text, picture }, SECOND_LOOK);
    return confirmed && (toRead === undefined || holdsQuote(reads, toRead));
  }

  /** An answer that is not valid is asked for once more, with what was wrong. */
  private async ask<T>(question: Omit<VisionRequest, "format">, { check, ...format }: AnswerFormat<T>): Promise<T> {
    let wrong = "";
    for (let attempt = 0; attempt < 2; attempt++) {
      const text = wrong ? `${question.text}\n\nYour last answer could not be used: ${wrong}.` : question.text;
      const reply = await this.model.ask({ ...question, text, format }, this.context.signal);
      this.usage = addUsage(this.usage, reply.usage);
      const json = jsonIn(reply.text);
      const answer = check.safeParse(json);
      if (answer.success) return answer.data;
      wrong = json === undefined ? "it was not complete JSON" : issuesText(answer.error);
    }
    throw replyError(this.model.endpoint, "gave no valid answer in two tries", wrong);
  }
}
