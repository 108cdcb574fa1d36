import { z } from "zod";
import type { StyleRule } from "../../core/queries.js";
import { oneLine } from "../../core/text.js";
import { nodeLabel, nodeLine } from "../../snapshot/node-text.js";
import { treeOf } from "../../snapshot/tree.js";
import { defineCommand } from "../command.js";
import { clip, limitFlag, limitOf } from "../limit.js";
import { element } from "../steps/verb.js";
import { appFlags, usingApp } from "../target/using.js";
import { capturable } from "./capture.js";
import { boxText, requireNode, shownNode } from "./element.js";
import { savePicture } from "./picture.js";

const HIGHLIGHT_MARGIN = 240;

const declarationsText = (declarations: Record<string, string>): string =>
  Object.entries(declarations)
    .map(([name, value]) => oneLine(`${name}: ${value}`, 160))
    .join("; ");

function ruleText({ selector, source, media, declarations }: StyleRule): string {
  const head = `${media ? `@media ${media.replace(/^@media /, "")} ` : ""}${selector}`;
  return ` ${oneLine(head, 200)}${source ? ` (${oneLine(source, 200)})` : ""} { ${declarationsText(declarations)} }`;
}

export const inspect = defineCommand({
  name: "inspect",
  group: "look",
  summary: "Print an element's box and parent, and the style rules that apply, with their source lines.",
  examples: ["inspect @shop e12", "inspect @shop 'css:.price' --highlight"],
  input: z.object({
    ...appFlags,
    element,
    highlight: z.boolean().optional().describe("Also save a picture with the element ringed."),
    out: z.string().min(1).optional().meta({ value: "FILE", description: "Where to save that picture." }),
    ...limitFlag,
  }),
  positionals: ["target", "element"],
  run: (input, context) =>
    usingApp(input, context, async (driver) => {
      const node = await requireNode(driver, input.element);
      const [around] = treeOf(await driver.latest()).ancestors(node);
      const styles = await driver.query("inspect", { handle: node.handle });
      let picture: string | undefined;
      if (input.highlight || input.out) {
        const { drawBoxes } = await import("../../image/draw.js");
        const capture = await driver.capture({ clip: await capturable(driver, node.box, HIGHLIGHT_MARGIN) });
        picture = await savePicture(await drawBoxes(capture, [node.box]), input.out, context);
      }
      return {
        element: shownNode(driver, node),
        line: nodeLine(node, driver.refOf(node)),
        selector: styles?.selector ?? (await driver.records([node]))[0]?.selector ?? "",
        box: styles?.box ?? node.box,
        parent: styles?.parent ?? (around && { selector: nodeLabel(around), box: around.box }),
        computed: styles?.computed,
        rules: styles?.rules,
        picture,
      };
    }),
  render({ line, selector, box, parent, computed, rules, picture }, input) {
    const lines = [
      `${line} ${boxText(box)}`,
      picture && `Saved ${picture}`,
      `Selector: ${oneLine(selector, 300)}`,
      parent && `Parent: ${oneLine(parent.selector, 300)} ${boxText(parent.box)}`,
      computed && `Computed: ${declarationsText(computed)}`,
      !rules
        ? "This target has no style rules to show."
        : rules.length > 0
          ? "Rules, strongest first:"
          : "No style rule applies.",
      ...(rules ?? []).map(ruleText),
    ];
    return clip(lines.filter(Boolean).join("\n"), limitOf(input));
  },
});
