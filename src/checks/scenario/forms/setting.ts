// A switch, slider or select that takes effect with no button keeps its value while another page is visited.
import type { Observation, UiNode } from "../../../core/observation.js";
import { quote } from "../../../core/text.js";
import { holdsSettings, savesChanges } from "../../../heuristics/scenario-words.js";
import { describeElement } from "../../../snapshot/describe.js";
import { treeOf } from "../../../snapshot/tree.js";
import { choose } from "../lists/choose.js";
import { responseTo, wasMade } from "../model/response.js";
import { mainList, titlesOf } from "../model/rows.js";
import { hasDialog, headingOn, isInFrame, textOf, usableOn } from "../model/texts.js";
import { leaveAndReturn, linksAway, pathOf } from "../moving.js";
import { failure, type Property } from "../property.js";
import { spanOf } from "../tester.js";

interface SettingPlan {
  role: string;
}

const stateOf = (node: UiNode): string =>
  node.checked === undefined ? (node.value ?? "") : node.checked ? "on" : "off";

function captionOf(screen: Observation, node: UiNode): string | undefined {
  const before = screen.nodes.slice(0, treeOf(screen).position(node)).slice(-3);
  const captions = before.filter((it) => !it.actionable && /^\p{L}[\p{L} -]{2,30}$/u.test(it.name));
  return node.name || captions.at(-1)?.name;
}

/** A select may be a filter, so it counts only once the app has said that it saved the choice. */
function settingOn(screen: Observation, role: string): UiNode | undefined {
  const nodes = usableOn(screen).filter((node) => !isInFrame(screen, node));
  if (hasDialog(screen) || nodes.some((node) => node.submits || (node.role === "button" && savesChanges(node.name))))
    return undefined;
  const controls = nodes.filter((node) => node.role === role && !node.disabled && !node.editable);
  if (role === "combobox") return controls.find(({ value = "" }) => !/^(all|any|sort|newest|select)\b/i.test(value));
  if (holdsSettings(headingOn(screen)?.name ?? "")) return controls[0];
  const rows = mainList(screen).filter((row) => row.nodes.some((node) => controls.includes(node)));
  const isRecords = rows.length > 1 && new Set(titlesOf(rows)).size === rows.length;
  // The sliders of a calculator each have a caption of their own.
  const isRepeated =
    role !== "slider" || new Set(controls.map((node) => captionOf(screen, node))).size < controls.length;
  return isRecords && isRepeated ? controls.find((node) => rows[0]?.nodes.includes(node)) : undefined;
}

/** Its own name, or the words before it with the title of its row. */
function nameOf(screen: Observation, node: UiNode): string {
  const row = mainList(screen).find(({ nodes }) => nodes.includes(node));
  const caption = captionOf(screen, node);
  const names = new Set([caption, row && textOf(row.title)].flatMap((text) => (text ? quote(text) : [])));
  return [...names].join(" of ");
}

export const keptSetting: Property<SettingPlan> = {
  name: "kept-setting",
  kind: "lost-data",
  pictureBefore: ["leave"],
  candidates: ({ screens, hasServer, isGuarded }) =>
    (isGuarded ? screens : []).flatMap(({ id, observation }) =>
      ["slider", "switch", "combobox"].flatMap((role) => {
        const node = settingOn(observation, role);
        if (node && linksAway(observation).length === 0) return [];
        if (!node || (role === "combobox" && !/\/[^/]*\d[^/]*$/.test(new URL(observation.url ?? "").pathname)))
          return [];
        const title = `${nameOf(observation, node) || quote(stateOf(node))} across a visit to another page`;
        return {
          id: `${role} ${role === "combobox" ? pathOf(observation).split("/")[1] : holdsSettings(headingOn(observation)?.name ?? "")}`,
          title,
          screen: id,
          priority: hasServer ? 20 : 70,
          plan: { role },
        };
      }),
    ),

  *steps(tester, { role }) {
    const node = settingOn(tester.screen, role);
    if (!node) return false;
    if (role === "combobox") yield* choose(tester, node, (options) => options.findLast((it) => it !== node.value));
    else if (role === "switch") yield* tester.press(node, "choose");
    else {
      const isAtMost = Number(node.value) >= Number(node.rules?.max ?? 100);
      const keys = isAtMost ? "ArrowLeft" : "ArrowRight";
      yield* tester.do({ verb: "key", keys, times: 3, target: { handle: node.handle } }, "choose");
    }
    if (tester.wentThrough) yield* leaveAndReturn(tester);
    return tester.wentThrough;
  },

  evaluate(trace) {
    const [chosen, returned] = [spanOf(trace, "choose"), spanOf(trace, "return")];
    const old = settingOn(trace.start, trace.plan.role);
    if (!chosen || !returned || !old || !wasMade(chosen.outcome) || returned.after.url !== trace.start.url) return [];
    const changed = chosen.after.nodes.find(({ handle }) => handle === old.handle);
    const now = settingOn(returned.after, trace.plan.role);
    const { success, result } = responseTo(chosen, trace.mark);
    const [before, after] = [trace.start, chosen.after].map((screen) => String(titlesOf(mainList(screen))));
    const isSaved = result !== "refused" && (old.role === "combobox" ? success !== undefined : before === after);
    if (!changed || !now || !isSaved || stateOf(changed) === stateOf(old) || stateOf(now) !== stateOf(old)) return [];
    const name = nameOf(trace.start, old);
    if (name !== nameOf(returned.after, now)) return [];
    const target = describeElement(now, returned.after);
    return [
      failure("lost-data", returned, {
        key: `move ${old.role === "combobox" ? pathOf(trace.start) : "setting"}`,
        summary: `A change ${name ? `to ${name}` : `from ${quote(stateOf(old))} to ${quote(stateOf(changed))}`} is gone after a visit to another page.`,
        measured: `it was changed to ${quote(stateOf(changed))}${success ? `, with the message ${quote(textOf(success))}` : ""}, and is ${quote(stateOf(old))} again`,
        expected: "the change is still there",
        nodes: [now],
        contrast: { at: chosen.at, nodes: [changed] },
        assert:
          changed.checked === undefined
            ? { verb: "expect", target, state: "text", text: stateOf(changed) }
            : { verb: "expect-state", target, state: changed.checked ? "checked" : "unchecked" },
      }),
    ];
  },
};
