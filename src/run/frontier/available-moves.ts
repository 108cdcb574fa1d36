import { area } from "../../core/geometry.js";
import type { UiNode } from "../../core/observation.js";
import { altersWork, hidesWindow, isLastingSwitch, leaves } from "../../heuristics/label-words.js";
import { namesLanguage } from "../../heuristics/language-names.js";
import { nodeLabel } from "../../snapshot/node-text.js";
import { isFile, originOf, pageAddress } from "../../snapshot/page/addresses.js";
import { choicesOf, formSignature, formsOn, isSearch } from "../../snapshot/page/forms.js";
import { valueFor } from "../../snapshot/page/values.js";
import { labelOf, type PageView, signatureOf } from "../../snapshot/page/view.js";
import { controlRisk, type Risk } from "../../snapshot/risk.js";
import { excludedPath } from "../../step/exclude.js";
import { holdsWrites, mayTry, policyFor } from "../../step/policy.js";
import { standingRisk } from "../../step/writes/decide.js";
import { formMoves } from "./form-moves.js";
import { gestureMoves } from "./gestures.js";
import type { AvailableMove, MoveType } from "./move.js";
import { type MoveContext, numbering, sameName } from "./move.js";
import { ownControlsOn } from "./own-record.js";
import { repeatedControls } from "./rows.js";
import { scrollMoves } from "./scroll-moves.js";

/** Of a page with more controls than this, the first and last are read. They are rows of a table. */
const CONTROLS_READ = 1200;
const OPTIONS_TRIED = 4;
/** What is higher than this is an area of the page, and no row or button. */
const AREA_HEIGHT = 150;

function whySkipped(
  node: UiNode,
  risk: Risk | undefined,
  view: PageView,
  { policy, capabilities }: MoveContext,
): AvailableMove["skip"] {
  const { href } = node;
  const away = href && !/^(javascript|blob|data):/i.test(href) && !policy.origins.includes(originOf(href));
  if (away && (view.address || /^(https?|mailto|tel):/i.test(href))) return "other origin";
  if (excludedPath(href, policy)) return "excluded";
  const standing = standingRisk({ kind: "change", risk }, policy);
  if (standing && !mayTry(standing, node, policyFor(policy, capabilities))) return "irreversible";
  if (node.submits && holdsWrites(policy, view.observation)) return "writes";
  if (capabilities.userFiles && !policy.allowWrites && altersWork(labelOf(node))) return "writes";
  return node.disabled ? "disabled" : undefined;
}

function addressOf({ href, role }: UiNode, view: PageView): string | undefined {
  const address = view.address && href && /^https?:/.test(href) && role !== "tab" ? pageAddress(href) : undefined;
  // A link to `#` names the present page, and is a button in all but name.
  return address === view.address && href?.includes("#") && !/#!?\//.test(href) ? undefined : address;
}

function typeOf(node: UiNode, view: PageView, address: string | undefined): MoveType {
  if (namesLanguage(node.name) || (address === undefined && !node.expanded && isLastingSwitch(labelOf(node))))
    return "lasting";
  if (address !== undefined) return isFile(address) ? "file" : "page";
  if (node.role === "treeitem" && view.tree.descendants(node, 4).some(({ href }) => href)) return "holder";
  const isBackdrop = node.role === "generic" && area(node.box) >= area(view.observation.viewport);
  if (node.expanded || isBackdrop || leaves(labelOf(node))) return "exit";
  if (
    view.address &&
    view.isFraming(node) &&
    /^(link|button|menuitem|treeitem)$/.test(node.role) &&
    /\p{L}/u.test(node.name)
  )
    return "menu";
  if (node.role === "combobox") return node.form === undefined ? "choice" : "form part";
  if (node.expanded === false || node.hasPopup || /^(tab|menuitem|treeitem)$/.test(node.role)) return "opener";
  if (node.checked !== undefined) return node.form === undefined ? "switch" : "form part";
  if (node.role === "listitem" && node.href === undefined) return "opener";
  if (node.form !== undefined && !node.submits && !/\p{L}/u.test(node.name)) return "form part";
  return node.role === "button" ? "button" : "clickable";
}

/** A button that fills a link, or the label inside a select, is pressed with what holds it. */
const standsForParent = (node: UiNode, parent?: UiNode): boolean =>
  parent?.role === "combobox" ? node.role === "generic" : Boolean(parent?.href) && parent?.name === node.name;

function isWorthPressing(node: UiNode, view: PageView, { capabilities, hasMenus }: MoveContext): boolean {
  if (!node.actionable || /^(scrollbar|window|iframe|separator|list)$/.test(node.role)) return false;
  if (standsForParent(node, view.tree.get(node.parent))) return false;
  if (node.inputType === "file" && node.form !== undefined) return false;
  if (node.editable || node.role === "spinbutton") return Boolean(node.readonly && node.hasPopup);
  if ((node.role === "tab" && node.selected) || (node.role === "radio" && node.checked)) return false;
  if (capabilities.userFiles && hidesWindow(labelOf(node))) return false;
  if (capabilities.surface === "mobile" && /key(board)?$/i.test(`${node.role} ${node.tag ?? ""}`)) return false;
  return !(hasMenus && view.tree.get(node.parent)?.role === "menubar");
}

function valueMoves(node: UiNode, option: AvailableMove): AvailableMove[] {
  const choices = choicesOf(node);
  const values = node.options
    ? [...choices.slice(0, OPTIONS_TRIED - 1), ...choices.slice(OPTIONS_TRIED - 1).slice(-1)]
    : [valueFor(node, "")];
  return values.map((value) => ({
    ...option,
    key: `${option.key} ${node.options ? value : ""}`,
    type: namesLanguage(value) ? "lasting" : node.form === undefined ? "choice" : "form part",
    does: { verb: "set", target: { handle: node.handle }, value },
    similar: [{ key: `options ${option.similar[0]?.key}`, samples: OPTIONS_TRIED, telling: true }],
  }));
}

function controlMoves(view: PageView, context: MoveContext): AvailableMove[] {
  const all = view.nodes.filter((node) => isWorthPressing(node, view, context));
  const read = all.length > CONTROLS_READ ? [...all.slice(0, CONTROLS_READ - 200), ...all.slice(-200)] : all;
  const controls = read.map((node) => ({ node, address: addressOf(node, view) }));
  const rows = repeatedControls(view, controls);
  const numbered = numbering();
  const isOwn = ownControlsOn(view, context.mark);
  return controls.flatMap(({ node, address }): AvailableMove[] => {
    const signature = signatureOf(node);
    const target = { handle: node.handle };
    const risk = controlRisk(node, view.observation, { ...context.capabilities, signedIn: context.policy.signedIn });
    const own = isOwn(node);
    const option: AvailableMove = {
      own,
      shape: node.role === "generic" && node.box.height > AREA_HEIGHT ? `${node.tag} ${node.box.height}` : undefined,
      minor:
        address !== undefined &&
        (/^[\d\s.,]+$/.test(node.name) || view.tree.ancestors(node).some(({ role }) => role === "contentinfo")),
      key:
        address === undefined ? numbered(`${view.scopeOf(node)} ${own ? "own " : ""}${signature}`) : `link ${address}`,
      type: risk ? "risky" : typeOf(node, view, address),
      label: nodeLabel(node),
      words: `${labelOf(node)} ${address?.replace(/^\w+:\/\/[^/]*/, "") ?? ""}`,
      does: { verb: "press", target },
      framing: view.isFraming(node),
      similar: own
        ? [sameName(`own ${signature}`)]
        : [rows.get(node), address === undefined ? sameName(signature) : undefined].filter(
            (similar) => similar !== undefined,
          ),
      skip: whySkipped(node, risk, view, context),
      node,
      address,
    };
    if (node.options || node.role === "slider") return valueMoves(node, option);
    // Pressing a link leaves the page before its menu can be seen.
    if (!address || !node.hasPopup || !context.capabilities.verbs.includes("hover"))
      return [option, ...gestureMoves(node, option, view)];
    return [
      option,
      { ...option, key: `hover ${address}`, type: "hover", does: { verb: "hover", target }, address: undefined },
    ];
  });
}

export function movesOn(view: PageView, context: MoveContext): AvailableMove[] {
  const controls = controlMoves(view, context);
  const numbered = numbering();
  const forms = formsOn(view)
    .slice(0, 50)
    .flatMap((form) => {
      const scope = form.fields[0] && view.scopeOf(form.fields[0]);
      const key = numbered(`form ${isSearch(form) ? "search" : scope} ${formSignature(form)}`);
      return formMoves(form, key, view, context, form.submit && controls.find(({ node }) => node === form.submit));
    });
  return [...controls, ...forms, ...scrollMoves(view, context)];
}
