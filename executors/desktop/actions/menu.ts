// Menu commands by their path. An open menu holds the user's keyboard, so the command is run with the menu closed.
import type { ExactOf } from "../../../src/core/action.js";
import type { Delivery } from "../../../src/core/executor.js";
import type { Answer } from "../../../src/core/queries.js";
import { fold, quote } from "../../../src/core/text.js";
import { quoteAll } from "../../shared/delivery.js";
import { within } from "../../shared/native/element.js";
import type { RawElement } from "../protocol.js";
import type { ScreenMenus } from "../systems/system.js";
import { isControl, nameOf } from "../view/describe.js";
import { type ActionContext, refuse, send } from "./context.js";
import { sendChord } from "./keyboard.js";
import { pressElement } from "./press.js";

const UNSEEN = "a menu command need not show in the window";

const bare = (label: string): string => fold(label).replace(/\s*(\.{3}|…)$/, "");

const itemsOf = (menu: RawElement): RawElement[] =>
  menu.children
    .flatMap((child) => (child.role === "menu" ? child.children : child))
    .filter((item) => isControl(item) && nameOf(item));

const listOf = (items: RawElement[]): string => quoteAll(items.map(nameOf), 30);

const isSubmenu = (item: RawElement): boolean =>
  item.nativeRole === "menu" || item.children.some(({ role }) => role === "menu");

const menuBar = ({ view }: Pick<ActionContext, "view">): RawElement | undefined =>
  view.appWindow.top && within(view.appWindow.top.children).find(({ role }) => role === "menu_bar");

/** A closed menu with its own items read, and nothing below them. */
async function withItems(context: ActionContext, menu: RawElement): Promise<RawElement> {
  const { children } = await context.bridge.call("tree", { id: menu.id, all: true, depth: 1 });
  const filled = children.map((child) => (child.role === "menu" ? withItems(context, child) : child));
  return { ...menu, children: await Promise.all(filled) };
}

export async function menuCommands(
  context: Pick<ActionContext, "bridge" | "system" | "view">,
): Promise<Answer<"menus">> {
  const under = (menu: RawElement, above: string[], disabled: boolean): Answer<"menus"> =>
    itemsOf(menu).flatMap((item) => {
      const command = { path: [...above, nameOf(item)], disabled: disabled || !item.enabled };
      return isSubmenu(item) ? under(item, command.path, command.disabled) : command;
    });
  const bar = menuBar(context);
  if (bar) return under({ ...bar, ...(await context.bridge.call("tree", { id: bar.id, all: true })) }, [], false);
  const { screenMenus } = context.system;
  const paths = (await screenMenus?.commands(context.bridge, context.view.appWindow.window).catch(() => [])) ?? [];
  return paths.filter((path) => screenMenus?.shortcut(path)).map((path) => ({ path, disabled: false }));
}

async function screenMenu(context: ActionContext, menus: ScreenMenus, asked: string[]): Promise<Delivery> {
  const known = await menus.commands(context.bridge, context.view.appWindow.window).catch(() => []);
  const alike = known.filter((each) => each.map(bare).join("\n") === asked.map(bare).join("\n"));
  // A command that is disabled while its app is in the background is not listed, and may still be there.
  const listed = alike.length === 1 ? alike[0] : undefined;
  const chord = listed && menus.shortcut(listed);
  if (chord) return sendChord(context, chord);
  const delivery = await send(context, "invoke_menu", { path: listed ?? asked });
  if (delivery.status !== "delivered") return delivery;
  return { status: "unknown", detail: `${UNSEEN}; the app came to the front for a moment` };
}

export async function menu(context: ActionContext, { path }: ExactOf<"menu">): Promise<Delivery> {
  let item = menuBar(context);
  if (!item) {
    if (context.system.screenMenus) return screenMenu(context, context.system.screenMenus, path);
    return refuse("unsupported", "this window has no menu bar", "Press its menu button, or close the dialog first.");
  }
  for (const label of path) {
    const items: RawElement[] = itemsOf(item);
    const exact = items.filter((each) => fold(nameOf(each)) === fold(label));
    const [match, second]: RawElement[] =
      exact.length > 0 ? exact : items.filter((each) => bare(nameOf(each)) === bare(label));
    if (!match || second) {
      const where = nameOf(item) ? `the menu ${quote(nameOf(item))}` : "the menu bar";

      const detail = `${where} has ${second ? "more than one" : "no"} ${quote(label)}`;
      return { status: "not_delivered", detail, hint: items.length > 0 ? `It has ${listOf(items)}.` : undefined };
    }
    if (!match.enabled) return refuse("disabled", `the menu item ${quote(nameOf(match))} is disabled`);
    item = await withItems(context, match);
  }
  if (isSubmenu(item))
    return refuse(
      "unsupported",
      `${quote(nameOf(item))} is a menu, not a command`,
      `Add one of ${listOf(itemsOf(item))}.`,
    );
  const delivery = await pressElement(context, item);
  // A command such as Copy has no visible effect.
  if (delivery?.status === "delivered") return { status: "unknown", detail: UNSEEN };
  return (
    delivery ??
    refuse("unsupported", "that menu item takes no press while its menu is closed", "Press the menu, then the item.")
  );
}
