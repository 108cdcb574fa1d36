import type { Annotated } from "../core/driver.js";
import type { CaptureOptions } from "../core/executor.js";
import { area, type Box, encloses, intersect } from "../core/geometry.js";
import { groupBy } from "../core/group-by.js";
import type { Observation, UiNode } from "../core/observation.js";
import { drawNumbers } from "../image/annotate.js";
import { nodeLine } from "../snapshot/node-text.js";
import { treeOf } from "../snapshot/tree.js";
import type { OpenApp } from "./open-app.js";

/** More numbers than this hide the picture. */
const MOST_MARKS = 400;
/** A control with less area than this in the picture gets no number. */
const LEAST_AREA = 4;
/** The cells of a heat map would be buried under their numbers, so only the first gets one. */
const CELLS = { area: 250, many: 60 };

/** What can be acted on in `frame`: nothing covered or behind a modal, and no wrapper that only repeats its control. */
function markable(observation: Observation, frame: Box, wholePage: boolean): UiNode[] {
  const shows = (node: UiNode): boolean =>
    node.visibility === "visible" || (wholePage && node.visibility === "offscreen");
  const tree = treeOf(observation);
  const scrolledAway = (node: UiNode): boolean =>
    node.visibility === "offscreen" && tree.ancestors(node).some((up) => up.scroll && !intersect(up.box, node.box));
  const controls = observation.nodes.filter(
    (node) =>
      node.actionable &&
      shows(node) &&
      area(intersect(node.box, frame) ?? { width: 0, height: 0 }) >= LEAST_AREA &&
      !scrolledAway(node),
  );
  const repeated = new Set(
    controls
      .slice(0, 2 * MOST_MARKS)
      .flatMap((node) => tree.ancestors(node).filter((up) => encloses(node.box, up.box, 2) && !up.editable)),
  );
  const cells = groupBy(
    controls.filter(({ box, role }) => area(box) < CELLS.area && /^(generic|img)$/.test(role)),
    ({ box }) => `${Math.round(box.width)} ${Math.round(box.height)}`,
  ).flatMap((alike) => (alike.length > CELLS.many ? alike.slice(1) : []));
  const unmarked = new Set([...repeated, ...cells]);
  return controls.filter((node) => !unmarked.has(node));
}

export async function annotate(app: OpenApp, options: CaptureOptions = {}): Promise<Annotated> {
  const observation = await app.observe();
  const picture = await app.capture(options);
  const all =
    observation.dialog && observation.dialog.type !== "system"
      ? []
      : markable(observation, picture.box, Boolean(options.full || options.clip));
  const marks = all
    .slice(0, MOST_MARKS)
    .map((node, index) => ({ mark: index + 1, ref: app.refs.show(node, observation), node }));
  app.refs.marks = marks.map(({ ref }) => ref);
  const texts = observation.nodes.filter(
    (node) => node.visibility === "visible" && (node.role === "text" || node.role === "heading"),
  );
  const capture = await drawNumbers(
    picture,
    marks.map(({ mark, node }) => ({ number: mark, box: node.box, disabled: node.disabled })),
    texts.map((node) => node.box),
  );
  const legend = marks.map(({ mark, ref, node }) => `${mark}: ${nodeLine(node, ref)}`);
  if (all.length > marks.length)
    legend.push(`${all.length - marks.length} more controls have no number. Scroll or zoom to see them.`);
  return { capture, observation, marks, legend };
}
