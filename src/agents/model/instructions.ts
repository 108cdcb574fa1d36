import { newMark } from "../../core/mark.js";
import type { Outcome } from "../../core/outcome.js";
import type { Turn } from "../../core/planner.js";
import { count, oneLine, quote } from "../../core/text.js";
import { prompt } from "../../models/prompt.js";
import { quotedData } from "../../models/quoted.js";
import { actionText } from "../../snapshot/action-text.js";
import type { TranslatedCall } from "./calls.js";
import type { ProviderAdapter, ToolResult } from "./conversation.js";
import { Mission } from "./mission.js";
import { within } from "./view.js";

const SURFACES = {
  browser: "a web page, shown without the browser's own toolbar",
  mobile: "an app on a touch screen",
  desktop: "one window of a desktop app",
} as const;

/** What a model is told when a conversation begins: its task, and what was done in earlier conversations. */
export class Instructions {
  readonly mission: Mission;
  readonly system: string;
  private readonly mark = newMark();
  private readonly past: string[] = [];

  constructor(
    { mission, viewer }: Turn,
    private readonly adapter: Pick<ProviderAdapter, "promptName" | "maxChars" | "units">,
  ) {
    this.mission = new Mission(mission, viewer.secrets);
    const { secrets } = this.mission;
    const position = adapter.units === "grid" ? "from 0 to 1000 along each side" : "in the picture's pixels";
    this.system = [
      prompt("planner", { surface: SURFACES[viewer.executor.capabilities.surface] }),
      prompt(adapter.promptName, { actions: prompt("actions"), position }),
      ...(secrets.length > 0 ? [prompt("planner-secrets", { names: secrets.join(", ") })] : []),
    ].join("\n\n");
  }

  remember(entries: readonly TranslatedCall[], outcomes: readonly Outcome[]): void {
    const notes = entries.flatMap((entry) => entry.notes);
    this.past.push(
      ...notes.map((note) => `noted ${quote(note.summary)}`),
      ...outcomes.map(({ replay, verdict, summary }) => oneLine(`${verdict}: ${actionText(replay)}: ${summary}`, 220)),
    );
  }

  /** `results` answer the last reply of the conversation before. */
  opening(results: readonly ToolResult[]): string[] {
    const recent = within(this.past.toReversed(), this.adapter.maxChars / 2).reverse();
    const earlier = this.past.length - recent.length;
    const lines = [...(earlier > 0 ? [`(${count(earlier, "earlier step")})`] : []), ...recent];
    return [
      `Mission: ${this.mission.text || prompt("default-mission")}`,
      prompt("planner-mark", { mark: this.mark }),
      ...(lines.length > 0 ? [`What you have done so far:\n${quotedData("result", lines)}`] : []),
      ...(results.length > 0 ? [`What came of your last answer:\n${results.map(({ text }) => text).join("\n")}`] : []),
    ];
  }
}
