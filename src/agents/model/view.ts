import type { Annotated, Mark } from "../../core/driver.js";
import { area, boxOf, contains, type Point } from "../../core/geometry.js";
import type { Observation } from "../../core/observation.js";
import type { Turn } from "../../core/planner.js";
import { count, quote } from "../../core/text.js";
import { greyPicture, type ModelPicture, type PictureLimits, pictureFor } from "../../models/picture.js";
import { quotedData } from "../../models/quoted.js";
import { nodeLine } from "../../snapshot/node-text.js";

/** A screen as the model was shown it. */
export interface View extends Pick<Annotated, "observation" | "marks"> {
  picture: ModelPicture;
  text: string;
}

/** As many of the first lines as fit in `maxChars` characters. */
export function within(lines: readonly string[], maxChars: number): string[] {
  let left = maxChars;
  return lines.filter((line) => {
    left -= line.length + 1;
    return left >= 0;
  });
}

function facts({ title, url, scroll, dialog, windows, chooser, keyboard, degenerate }: Observation): string[] {
  const tabs = windows?.slice(0, 8).map((each) => `${quote(each.title, 40)}${each.active ? " (this one)" : ""}`);
  return [
    `Title: ${quote(title)}`,
    url ? `Address: ${quote(url, 200)}` : "",
    scroll?.maxY ? `Scrolled down ${Math.round(scroll.y)} of ${Math.round(scroll.maxY)}.` : "",
    tabs ? `Windows: ${tabs.join(", ")}` : "",
    dialog ? `A native ${dialog.type} dialog is open, and must be answered first: ${quote(dialog.message, 300)}` : "",
    chooser ? "A file chooser is open. You have no file to give it." : "",
    keyboard ? "The keyboard is up." : "",
    degenerate ? "The app lists no controls, so act on points." : "",
  ].filter(Boolean);
}

function legend(marks: readonly Mark[], maxChars: number): string[] {
  const all = marks.map(({ mark, node }) => `${mark} ${nodeLine(node)}`);
  const shown = within(all, maxChars);
  const more = all.length - shown.length;
  return more > 0 ? [...shown, `and ${count(more, "more control")}, numbered in the picture`] : shown;
}

export async function captureView(
  { viewer, observation }: Turn,
  limits: PictureLimits,
  maxChars: number,
): Promise<View> {
  // A page cannot be drawn while one of its own dialogs holds it up.
  if (observation.dialog && observation.dialog.type !== "system") {
    const text = quotedData("screen", [...facts(observation), "The picture is blank until it is answered."]);
    return { observation, marks: [], picture: await greyPicture(boxOf(observation.viewport), limits), text };
  }
  const { capture, marks, observation: seen } = await viewer.annotate();
  const doubt = capture.unusable ? [`The picture does not show the app: ${quote(capture.unusable)}`] : [];
  const text = quotedData("screen", [...facts(seen), ...doubt, ...legend(marks, maxChars)]);
  return { observation: seen, marks, picture: await pictureFor(capture.png, capture.box, limits), text };
}

/** The innermost numbered control that the picture showed at a point. */
export function markAt({ marks }: View, point: Point): Mark | undefined {
  const under = marks.filter(({ node }) => node.visibility === "visible" && contains(node.box, point));
  return under.sort((a, b) => area(a.node.box) - area(b.node.box))[0];
}
