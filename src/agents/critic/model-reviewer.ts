import { boxOf } from "../../core/geometry.js";
import type { Usage } from "../../core/planner.js";
import { sizeOf } from "../../image/raster.js";
import { type AnswerFormat, askFor } from "../../models/ask.js";
import { pictureFor } from "../../models/picture.js";
import type { VisualJudge, VisualVerdict } from "../../models/port.js";
import { prompt } from "../../models/prompt.js";
import { addUsage, NO_USAGE } from "../../models/usage.js";
import type { VisionModel, VisionRequest } from "../../models/vision.js";
import { boxInApp, describeBoxFormat, FINDINGS, RECHECK, SECOND_LOOK, type SecondLook } from "./answers.js";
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

  private ask<T>(question: Omit<VisionRequest, "format">, format: AnswerFormat<T>): Promise<T> {
    const spend = (usage: Usage): void => {
      this.usage = addUsage(this.usage, usage);
    };
    return askFor(this.model, question, format, { signal: this.signal, spend });
  }
}
