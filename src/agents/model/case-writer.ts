// What a model is asked when it tests a specification: to write cases, and to look at one that did not pass.
import { z } from "zod";
import type { Requirement } from "../../core/cases.js";
import { SEVERITIES } from "../../core/finding.js";
import type { Capture } from "../../core/observation.js";
import type { Usage } from "../../core/planner.js";
import { quote } from "../../core/text.js";
import { type AnswerFormat, askFor } from "../../models/ask.js";
import { pictureFor } from "../../models/picture.js";
import { prompt } from "../../models/prompt.js";
import { quotedData } from "../../models/quoted.js";
import { objectSchema, type VisionModel } from "../../models/vision.js";

export const CASES_A_REQUIREMENT = 3;
const MAX_CASE_STEPS = 40;
const FAULTS = ["case", "app", "unknown"] as const;

const string = { type: "string" };
const strings = { type: "array", items: string };
const steps = z.array(z.string()).max(MAX_CASE_STEPS);

const draft = z.object({
  name: z.string().trim().min(1),
  requirement: z.string().trim().min(1),
  severity: z.enum(SEVERITIES).catch("medium"),
  steps,
});
/** A case as the model wrote it. Its steps have not been checked. */
export type DraftCase = z.output<typeof draft>;

const CASES: AnswerFormat<{ cases: DraftCase[] }> = {
  name: "cases",
  schema: objectSchema({
    cases: {
      type: "array",
      items: objectSchema({
        name: string,
        requirement: string,
        severity: { ...string, enum: SEVERITIES },
        steps: strings,
      }),
    },
  }),
  check: z.object({ cases: z.array(draft) }),
};

const MENDED: AnswerFormat<{ reason: string; fault: (typeof FAULTS)[number]; steps: string[] }> = {
  name: "mended_case",
  schema: objectSchema({ reason: string, fault: { ...string, enum: FAULTS }, steps: strings }),
  check: z.object({ reason: z.string().catch(""), fault: z.enum(FAULTS), steps: steps.catch([]) }),
};

export class CaseWriter {
  constructor(
    private readonly model: VisionModel,
    private readonly app: { map: string; mark: string },
    private readonly call: { signal: AbortSignal; spend(usage: Usage): void },
  ) {}

  async write(requirements: readonly Requirement[], firstScreen: Capture): Promise<DraftCase[]> {
    const listed = requirements.map(({ id, text }) => `${id}: ${text}`).join("\n");
    const task = prompt("cases-write", { most: CASES_A_REQUIREMENT, requirements: listed });
    return (await this.ask(task, firstScreen, CASES)).cases;
  }

  /** `seen` says where and why the case stopped. */
  mend({ name, steps }: DraftCase, requirements: readonly Requirement[], seen: string, screen: Capture) {
    const task = [
      ...requirements.map(({ id, text }) => `${id}: ${text}`),
      `The case ${quote(name, 300)}: ${JSON.stringify(steps)}`,
      quotedData("result", [seen]),
      prompt("cases-mend"),
    ];
    return this.ask(task.join("\n"), screen, MENDED);
  }

  private async ask<T>(task: string, { png, box }: Capture, format: AnswerFormat<T>): Promise<T> {
    const { model, app } = this;
    const question = {
      system: prompt("cases", { mark: app.mark }),
      text: `A map of the app:\n${quotedData("screen", [app.map])}\n\n${task}`,
      picture: await pictureFor(png, box, model.limits),
    };
    return askFor(model, question, format, this.call);
  }
}
