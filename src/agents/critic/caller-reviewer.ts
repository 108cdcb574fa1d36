import { z } from "zod";
import { type Box, centre, contains, intersect } from "../../core/geometry.js";
import type { ScreenForCritic } from "../../core/planner.js";
import { quote } from "../../core/text.js";
import type { PictureLimits } from "../../models/picture.js";
import { quotedData } from "../../models/quoted.js";
import { nodeLabel } from "../../snapshot/node-text.js";
import { boxInApp, corners, SECOND_LOOK, type SecondLook } from "./answers.js";
import { type Claim, claimFields } from "./claim.js";
import { numberedNodes, withNumbers } from "./numbered.js";
import { nodesShowing } from "./quotes.js";
import { MAX_CLAIMS, type PlacedClaim, type Question, type Reviewer } from "./review.js";
import type { ReviewFile } from "./review-file.js";

/** Agents and MCP pass a picture of this size on without shrinking it, so a box in its pixels means what it says. */
const CALLER_LIMITS: PictureLimits = { edge: 1280, patch: 28, patches: 1568, pngOnly: true };

const finding = z
  .object({ ...claimFields, number: z.int().min(0).nullish(), box: corners.nullish() })
  .refine(({ number, box, quote }) => number || box || quote, "needs a number, a quote or a box");
export const callerFindings = z.array(finding).max(MAX_CLAIMS);

/** Answers the critic's questions about one screen from what the caller has said, and hands out those that are open. */
export class CallerReviewer implements Reviewer {
  /** A question about the screen has no answer yet. */
  waiting = false;
  readonly dropped: { id: string; line: string }[] = [];

  constructor(
    private readonly screen: ScreenForCritic,
    private readonly file: ReviewFile,
    /** Whether another picture of a screen may be handed out in this call. */
    private readonly hasRoom: () => boolean,
  ) {}

  async findDefects({ id, text, picture }: Question, tile: Box): Promise<PlacedClaim[] | undefined> {
    const { observation } = this.screen;
    const numbered = numberedNodes(observation, tile);
    const asked = this.file.questions.get(id);
    if (asked?.answer === undefined) {
      this.waiting = true;
      if (asked || !this.hasRoom()) return undefined;
      const shown = await picture(CALLER_LIMITS);
      const { png, labelled } = await withNumbers(shown, numbered);
      const legend = numbered
        .flatMap((node, index) => (labelled.has(node) ? `${index + 1} ${nodeLabel(node, 30)}` : []))
        .join(", ");
      const lines = [
        text,
        `It has ${shown.width}x${shown.height} pixels.`,
        ...(legend ? [quotedData("screen", [legend])] : []),
      ];
      const question = { type: "defects", subject: this.screen.id, text: lines.join("\n") } as const;
      this.file.ask(id, question, png);
      return undefined;
    }
    const claims = callerFindings.parse(asked.answer);
    const frame = claims.some(({ box }) => box) ? await picture(CALLER_LIMITS) : undefined;
    return claims.map(({ number, box, ...claim }) => {
      if (box && frame) return { ...claim, box: boxInApp(box, { units: "pixels", first: "x" }, frame) };
      const node = number
        ? numbered[number - 1]
        : nodesShowing(claim.quote, observation).find((each) => contains(tile, centre(each.box)));
      return { ...claim, box: node && intersect(node.box, this.screen.picture.box) };
    });
  }

  async secondLook({ id, text, picture }: Question): Promise<SecondLook | undefined> {
    const asked = this.file.questions.get(id);
    if (asked?.answer !== undefined) return SECOND_LOOK.check.parse(asked.answer);
    this.waiting = true;
    if (asked) return undefined;
    const { base64 } = await picture(CALLER_LIMITS);
    this.file.ask(id, { type: "second-look", subject: this.screen.id, text }, Buffer.from(base64, "base64"));
    return undefined;
  }

  onDropped(id: string, { summary }: Claim, why: string): void {
    this.dropped.push({ id, line: `${id}: ${quote(summary, 80)} was not kept: ${why}.` });
  }
}
