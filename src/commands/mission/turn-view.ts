import type { OpenTurn } from "../../agents/caller/planner.js";
import { captureView } from "../../agents/model/view.js";
import type { Outcome } from "../../core/outcome.js";
import { count, oneLine } from "../../core/text.js";
import type { PictureLimits } from "../../models/picture.js";
import { quotedData } from "../../models/quoted.js";
import type { FrontierItem } from "../../run/frontier/navigator.js";
import { savePicture } from "../look/picture.js";
import { stepsText } from "../steps/text.js";

/** MCP sends a picture of this size unshrunk. */
const LIMITS: PictureLimits = { edge: 1280, patch: 28, patches: 1568, pngOnly: true };
const LEGEND_CHARS = 4000;
const VERDICT_CHARS = 2000;
const UNTRIED_SHOWN = 10;

export function verdictsText(outcomes: readonly Outcome[], asked: number): string {
  const steps = outcomes.slice(0, asked).map((outcome) => ({ ...outcome, artifacts: [] }));
  return steps.length > 0 ? stepsText({ steps, total: asked }, { maxChars: VERDICT_CHARS }) : "";
}

function untriedText(untried: readonly FrontierItem[], markOf: (ref?: string) => number | undefined): string {
  if (untried.length === 0) return "Every listed control has been tried.";
  const line = ({ ref, control, address, page, screen }: FrontierItem): string => {
    const place = ref
      ? markOf(ref)
        ? `mark:${markOf(ref)}`
        : ref
      : address
        ? `open:${address}`
        : `on ${page ?? screen}:`;
    return oneLine(`${place} ${control}`, 160);
  };
  const head = untried.length > UNTRIED_SHOWN ? `The most promising of ${untried.length} untried:` : "Not tried yet:";
  return `${head}\n${quotedData("screen", untried.slice(0, UNTRIED_SHOWN).map(line))}`;
}

/** The screen as a model planner is shown it, with what is still untried. */
export async function turnView({ run, turn }: OpenTurn, cwd: string): Promise<{ text: string; picture: string }> {
  const { driver } = run;
  const observation = await driver.latest();
  const untried = observation.dialog || observation.degenerate ? undefined : await run.frontier();
  const view = await captureView({ ...turn, observation }, LIMITS, LEGEND_CHARS);
  const picture = await savePicture(Buffer.from(view.picture.base64, "base64"), undefined, { cwd });
  driver.handedOut({ box: view.picture.box, scale: view.picture.width / view.picture.box.width });
  const markOf = (ref?: string) => view.marks.find((mark) => mark.ref === ref)?.mark;
  const needsCursor =
    observation.degenerate && !turn.policy.allowCursor && run.capabilities.verbs.includes("cursorclick");
  const parts = [
    `Picture, ${view.picture.width}x${view.picture.height}: ${picture}`,
    view.text,
    needsCursor &&
      "If this app takes no press at a point, use keys, or ask the user for a mission with --allow-cursor.",
    untried && untriedText(untried, markOf),
    `${count(turn.stepsLeft, "step")} left.`,
  ];
  return { picture, text: parts.filter(Boolean).join("\n") };
}
