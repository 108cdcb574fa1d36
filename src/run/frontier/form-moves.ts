import { nodeLabel } from "../../snapshot/node-text.js";
import { fieldsToFill, formSignature, isSearch, type PageForm, sending } from "../../snapshot/page/forms.js";
import { labelOf, type PageView } from "../../snapshot/page/view.js";
import { holdsWrites } from "../../step/policy.js";
import { type AvailableMove, type MoveContext, sameName } from "./move.js";

const NO_SUCH_THING = "zqxjv";

/** The ways to send a form: empty and filled in, or for a search with a word that it finds and one that it does not. */
export function formMoves(
  form: PageForm,
  key: string,
  view: PageView,
  context: MoveContext,
  pressing?: AvailableMove,
): AvailableMove[] {
  const { policy, capabilities, query } = context;
  const fields = fieldsToFill(form);
  const search = isSearch(form);
  const node = fields[0] ?? form.fields[0];
  if (!node || (fields.length === 0 && !search)) return [];
  const document =
    capabilities.userFiles && !policy.allowWrites && form.fields.some((one) => one.multiline || one.value);
  const skip = document && !search ? "writes" : undefined;
  const held = holdsWrites(policy, view.observation);
  const send = !held && (pressing?.skip === undefined || pressing.skip === "disabled");
  if (pressing && held) pressing.skip ??= "writes";
  if (pressing) pressing.type = search ? "form part" : "empty form";
  const words = [...form.fields.slice(0, 8), form.submit].map((part) => part && labelOf(part)).join(" ");
  const label = `the form of ${nodeLabel(node)}`;
  const similar = [sameName(`form ${formSignature(form)}`)];
  const shared = { label, words, node, skip, similar, framing: view.isFraming(node) } as const;
  const enter = !form.submit && node.form !== undefined && !search ? sending(form) : undefined;
  const empty: AvailableMove[] = enter
    ? [{ ...shared, key: `empty ${key}`, type: "empty form", does: enter, skip: held ? "writes" : skip }]
    : [];
  const after = search ? undefined : (empty[0] ?? pressing)?.key;
  const filled: AvailableMove = {
    ...shared,
    key,
    type: "form",
    searches: search,
    unsent: !form.submit && node.form === undefined,
    signsIn: form.fields.some(({ secure }) => secure),
    after,
    does: { form, send, query: search ? query : undefined },
  };
  if (!search) return [...empty, filled];
  const does = { form, send, query: NO_SUCH_THING };
  return [filled, { ...filled, key: `fruitless ${key}`, type: "fruitless search", after: key, does }];
}
