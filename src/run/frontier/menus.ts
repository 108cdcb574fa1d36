import type { Answer } from "../../core/queries.js";
import { quote } from "../../core/text.js";
import { altersWork, editsDocument, hidesWindow, searches, sets } from "../../heuristics/label-words.js";
import { riskIn } from "../../snapshot/risk.js";
import type { AvailableMove, MoveContext } from "./move.js";

/** Nearly all of an Edit or Format menu changes the document at once. What asks first, or only looks, does not. */
const edits = ([menu = "", ...below]: string[]): boolean =>
  editsDocument(menu) && !/(…|\.\.\.)$/.test(below.at(-1) ?? "") && !below.some((item) => searches(item) || sets(item));

/** The commands of a desktop app's menu bar. The items of one submenu are sampled, as rows are. */
export function menuMoves(menus: Answer<"menus">, { policy, capabilities }: MoveContext): AvailableMove[] {
  const whySkipped = (path: string[], disabled: boolean): AvailableMove["skip"] => {
    const below = path.slice(1);
    if (!policy.allowDestructive && below.some((item) => riskIn(item, capabilities))) return "irreversible";
    if (!policy.allowWrites && (below.some(altersWork) || edits(path))) return "writes";
    return disabled ? "disabled" : undefined;
  };
  return menus
    .filter(({ path }) => !path.some(hidesWindow))
    .map(({ path, disabled }) => ({
      key: `menu ${path.join("\n")}`,
      type: /(…|\.\.\.)$/.test(path.at(-1) ?? "") ? "opener" : "command",
      label: `menu item ${quote(path.join(" > "))}`,
      words: path.join(" "),
      does: { verb: "menu", path },
      framing: true,
      similar: path.length > 2 ? [{ key: `menu ${path.slice(0, 2).join("\n")}`, samples: 2, telling: true }] : [],
      skip: whySkipped(path, disabled),
    }));
}
