import { z } from "zod";
import { EXIT, ProofwalkError, usageError } from "../../core/errors.js";
import { area, contains } from "../../core/geometry.js";
import type { UiNode } from "../../core/observation.js";
import { count } from "../../core/text.js";
import { locatorText } from "../../snapshot/action-text.js";
import { nearMisses } from "../../snapshot/label.js";
import { parseLocator } from "../../snapshot/locator.js";
import { nodeLabel, nodeLine } from "../../snapshot/node-text.js";
import { defineCommand } from "../command.js";
import { fitting, limitFlag, limitOf } from "../limit.js";
import { element } from "../steps/verb.js";
import { appFlags, usingApp } from "../target/using.js";
import { boxText, shownNode } from "./element.js";

const lineOf = (node: UiNode, ref: string, room?: number): string =>
  `${nodeLine(node, ref, room)} ${boxText(node.box)}`;

export const find = defineCommand({
  name: "find",
  group: "look",
  summary: "List the elements that a label or selector could mean, with their refs and boxes.",
  details: "A lone match is shown with its whole text or value, which an outline cuts short.",
  examples: ["find @shop Checkout", "find @shop 'css:.price'", "find @shop button:"],
  input: z.object({ ...appFlags, element, ...limitFlag }),
  positionals: ["target", "element"],
  run: (input, context) =>
    usingApp(input, context, async (driver) => {
      const found = await driver.find(input.element);
      const shown = fitting(found, limitOf(input) - 250, (node) => lineOf(node, "e00000"));
      const locator = parseLocator(input.element);
      const near = found.length === 0 && locator.by === "label" ? nearMisses(await driver.latest(), locator.label) : [];
      return {
        asked: driver.secrets.redact(locatorText(input.element)),
        total: found.length,
        matches: shown.map((node) => shownNode(driver, node)),
        lines: shown.map((node) =>
          lineOf(node, driver.refOf(node), found.length === 1 ? limitOf(input) * 0.8 : undefined),
        ),
        near: near.map((node) => `${driver.refOf(node)} ${nodeLabel(node)}`),
      };
    }),
  render({ asked, total, lines, near }) {
    if (total === 0)
      return `not_found: nothing matches ${asked}.${near.length > 0 ? ` Nearest: ${near.join(", ")}.` : " Try snapshot, or reveal."}`;
    const cut =
      total > lines.length
        ? [`… ${count(total - lines.length, "more", "more")} left out. Narrow it, or raise --max-chars.`]
        : [];
    return [`${count(total, "match", "matches")} for ${asked}`, ...lines, ...cut].join("\n");
  },
  exit: ({ total }) => (total > 0 ? EXIT.ok : EXIT.notFound),
});

export const at = defineCommand({
  name: "at",
  group: "look",
  summary: "Say what is under a point: the element on top, then what it is in.",
  examples: ["at @shop 120,340", "at @shop n:0.5,0.3"],
  input: z.object({ ...appFlags, point: z.string().min(1).describe("X,Y in points, or with px:, n: or screen:.") }),
  positionals: ["target", "point"],
  async run(input, context) {
    if (parseLocator(input.point).by !== "point") throw usageError("at: write the point as X,Y, such as 120,340.");
    return usingApp(input, context, async (driver) => {
      const resolution = await driver.resolve(input.point);
      if (!resolution.found) throw new ProofwalkError(`${resolution.summary} ${resolution.hint}`, EXIT.notFound);
      const { point, node } = resolution;
      const byBox = async () =>
        (await driver.latest()).nodes
          .filter((each) => each.visibility === "visible" && point && contains(each.box, point))
          .sort((a, b) => area(a.box) - area(b.box));
      const stack = ((point && (await driver.query("hit", point))) ?? (await byBox())).slice(0, 8);
      const nodes = stack.length === 0 && node ? [node] : stack;
      return {
        point,
        elements: nodes.map((each) => shownNode(driver, each)),
        lines: nodes.map((each) => lineOf(each, driver.refOf(each))),
      };
    });
  },
  render: ({ lines }) => lines.join("\n in ") || "not_found: only the background is at that point.",
  exit: ({ lines }) => (lines.length > 0 ? EXIT.ok : EXIT.notFound),
});
