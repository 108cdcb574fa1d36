import { boxOf } from "../../core/geometry.js";
import { sizeOf } from "../../image/raster.js";
import { replyError } from "../../models/errors.js";
import { issuesText, jsonIn } from "../../models/json-reply.js";
import { pictureFor } from "../../models/picture.js";
import type { VisualJudge, VisualVerdict } from "../../models/port.js";
import { prompt } from "../../models/prompt.js";
import { addUsage, NO_USAGE } from "../../models/usage.js";
import type { VisionModel, VisionRequest } from "../../models/vision.js";
import {
  type AnswerFormat,
  boxInApp,
  describeBoxFormat,
  FINDINGS,
  RECHECK,
  SECOND_LOOK,
  type SecondLook,
} from "./answers.js";
import { claimText } from "./claim.js";
import { criticPrompt, type PlacedClaim, type Question, type Reviewer } from "./review.js";

/** Puts the critic's questions to a model, and counts what they cost. */
export class ModelReviewer implements Reviewer {
  usage = NO_USAGE;

  constructor(
    private readonly model: VisionModel,
    private readonly signal: AbortSignal,
    private readonly mission = "",
  ) {}

  async findDefects(question: Question): Promise<PlacedClaim[]> {
    const { boxStyle, limits } = this.model;
    const picture = await question.picture(limits);
    const text = [
      `Mission: ${this.mission || prompt("default-mission")}`,
      question.text,
      `Give each box as ${describeBoxFormat(boxStyle, picture)}.`,
    ].join("\n\n");
    const { findings } = await this.ask({ system: criticPrompt("critic-json"), text, picture }, FINDINGS);
    return findings.map((claim) => ({ ...claim, box: boxInApp(claim.box, boxStyle, picture) }));
  }

  async secondLook({ text, picture }: Question): Promise<SecondLook> {
    return this.ask({ system: prompt("second-look"), text, picture: await picture(this.model.limits) }, SECOND_LOOK);
  }

  async recheck(finding: Parameters<VisualJudge>[0], png: Buffer): Promise<VisualVerdict> {
    const picture = await pictureFor(png, boxOf(await sizeOf(png)), this.model.limits);
    return this.ask({ system: prompt("recheck"), text: claimText(finding), picture }, RECHECK);
  }

  /** An answer that is not valid is asked for once more, with what was wrong. */
  private async ask<T>(question: Omit<VisionRequest, "format">, { check, ...format }: AnswerFormat<T>): Promise<T> {
    let wrong = "";
    for (let attempt = 0; attempt < 2; attempt++) {
      const text = wrong ? `${question.text}\n\nYour last answer could not be used: ${wrong}.` : question.text;
      const reply = await this.model.ask({ ...question, text, format }, this.signal);
      this.usage = addUsage(this.usage, reply.usage);
      const json = jsonIn(reply.text);
      const answer = check.safeParse(json);
      if (answer.success) return answer.data;
      wrong = json === undefined ? "it was not complete JSON" : issuesText(answer.error);
    }
    throw replyError(this.model.endpoint, "gave no valid answer in two tries", wrong);
  }
}
