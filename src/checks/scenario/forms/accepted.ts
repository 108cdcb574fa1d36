// Tells that a form has taken a bad value, by the signs that it gave for good ones.
import type { Observation, UiNode } from "../../../core/observation.js";
import { quote } from "../../../core/text.js";
import { wording } from "../../../snapshot/identity.js";
import { treeOf } from "../../../snapshot/tree.js";
import type { Field, Form } from "../model/forms.js";
import type { Change, Response } from "../model/response.js";
import { appeared, headingOn, isAnnounced, textOf, textsOn } from "../model/texts.js";
import { pathOf } from "../moving.js";
import { failure, incomplete, type Result, suppressed, type Trace } from "../property.js";
import { beforeThe, expectNoText, expectOneFewer, type StepSpan } from "../tester.js";
import { type BadValue, NEGATIVE } from "./bad-values.js";
import { isInDraft } from "./draft.js";
import type { KnownPlan } from "./known-forms.js";

/** A form that was sent with one bad value. */
export interface Attempt {
  trace: Trace<KnownPlan>;
  bad: BadValue;
  sent: StepSpan;
  response: Response;
  /** As it was sent, and those of its fields that held the bad value. */
  form: Form;
  fields: Field[];
  entered: string[];
}

const isMissing = ({ rule }: BadValue): boolean => /^(empty|spaces|blank)$/.test(rule);

/** Without the items of menus, since a list's filters may come with its first record. */
function rowsOn(screen: Observation): UiNode[] {
  const isOfMenu = ([first, second]: readonly UiNode[]) => first?.role === "link" && first.name !== "" && !second;
  return screen.nodes.filter(
    (node) =>
      /^(row|listitem|article)$/.test(node.role) &&
      !isAnnounced(screen, node) &&
      !isOfMenu(treeOf(screen).children(node)),
  );
}

/** A record with no name has no mark, so only a row more can show it. */
function bareRow({ before, after }: Change): UiNode | undefined {
  if (before.url !== after.url || rowsOn(after).length !== rowsOn(before).length + 1) return undefined;
  // A new row that has words of its own may be a complaint in a list.
  const isBare = appeared(before, after).every(
    (node) => node.actionable || !/\p{L}+ \p{L}+ \p{L}+/u.test(textOf(node)),
  );
  return isBare
    ? rowsOn(after).findLast((row) => !before.nodes.some(({ handle }) => handle === row.handle))
    : undefined;
}

/** What shows that the form was taken in the way that it takes good values. */
export function signOfAcceptance(
  { plan: { good }, mark }: Pick<Trace<KnownPlan>, "plan" | "mark">,
  bad: BadValue,
  sent: Change,
  { success, records, result, keepsText, news }: Response,
): UiNode | undefined {
  if (result === "refused" || (keepsText && !good.keepsText)) return undefined;
  const words = (text: string) =>
    wording(text.replace(mark, "…"))
      .split(" ")
      .filter((word) => /^\p{L}+\W?$/u.test(word));
  const usual = words(good.success ?? "");
  if (success && usual.filter((word) => words(textOf(success)).includes(word)).length * 2 > usual.length)
    return success;
  // A chart may have the record's name among all of its labels.
  const [plainest] = records.toSorted((a, b) => textOf(a).length - textOf(b).length);
  if (good.records > 0 && plainest && result === "accepted") return plainest;
  // The defaults of a dialog may be all that it needs.
  if (good.closes && news && bad.rule !== "empty") return news;
  if (good.leadsTo === pathOf(sent.after) && sent.before.url !== sent.after.url)
    return success ?? headingOn(sent.after);
  return good.records > 0 && !good.success && isMissing(bad) ? bareRow(sent) : undefined;
}

export function judgeAcceptance({ trace: { plan }, bad, sent, fields, entered }: Attempt, sign: UiNode): Result {
  const { name, form } = plan;
  const added = appeared(sent.before, sent.after).map(textOf);
  if (isMissing(bad) && added.some((text) => /untitled|unnamed|no title|anonymous|draft/i.test(text)))
    return suppressed("accepts-invalid", "default-name", name);
  // The asterisk speaks for the button that ends the form, and not for one that adds a line to it.
  if (bad.rule === "blank" && isInDraft(sent.after, sign, name)) return suppressed("accepts-invalid", "draft", name);
  const amounts = added.filter((text) => new RegExp(`(?<![\\d.:])${NEGATIVE.slice(1)}(?![\\d:])`).test(text));
  if (bad.rule === "negative" && amounts.length > 0 && !amounts.some((text) => /[-−(]/.test(text)))
    return incomplete(
      "accepts-invalid",
      `${quote(name)} takes ${NEGATIVE} and shows it without its sign, which may be meant`,
    );
  const shown = sign.name && textsOn(sent.after).includes(sign) ? quote(textOf(sign)) : "a new row";
  return failure("accepts-invalid", sent, {
    key: `${form} ${bad.rule} ${bad.rule === "empty" ? "" : Object.keys(bad.values)}`,
    severity: /^(phone|url|spaces|past|domain)$/.test(bad.rule) ? "low" : "medium",
    summary: `${quote(name)} accepts ${bad.what}.`,
    measured: `with ${entered.map((value) => JSON.stringify(value)).join(" and ") || "no value"} it shows ${shown}, as it does with good values`,
    expected: "a message that says what is wrong, and nothing saved",
    nodes: [sign],
    contrast: beforeThe(
      sent,
      fields.map(({ node }) => node),
    ),
    assert: sign.name ? expectNoText(textOf(sign)) : expectOneFewer(sent.after, sign),
  });
}
