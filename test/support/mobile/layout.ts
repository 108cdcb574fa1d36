// Where everything is on a stand-in phone's screen.
import { type Box, bottom } from "../../../src/core/geometry.js";
import type { Item, Phone } from "./phone.js";

export type Widget = Item & { box: Box; value?: string; on?: boolean; fixed?: boolean };

const [MARGIN, GAP, HEIGHT, BAR] = [16, 8, 48, 48];

function stateOf({ kind, id, secure }: Item, state): Partial<Widget> {
  if (kind === "field") return { value: secure ? "•".repeat((state[id] ?? "").length) : (state[id] ?? "") };
  if (kind === "slider") return { value: `${Math.round((state[id] ?? 0.5) * 100)}%` };
  return kind === "switch" ? { on: Boolean(state[id]) } : {};
}

function alertOf(phone: Phone) {
  const alert = phone.systemAlert ?? phone.appAlert;
  if (!alert) return undefined;
  const box = { x: phone.size.width / 2 - 135, y: phone.size.height / 2 - 60, width: 270, height: 120 };
  const width = box.width / alert.buttons.length;
  return {
    box,
    title: {
      kind: "text",
      label: alert.title,
      box: { x: box.x + 10, y: box.y + 20, width: 250, height: 30 },
    } as Widget,
    buttons: alert.buttons.map(
      (label, index): Widget => ({
        kind: "button",
        label,
        press: () => phone.answer(label),
        box: { x: box.x + index * width, y: bottom(box) - HEIGHT, width, height: HEIGHT },
      }),
    ),
  };
}

/** Items flow in two columns, or four in landscape. A row takes the whole width. */
export function layOut(phone: Phone) {
  const { size, state, top } = phone;
  const landscape = size.width > size.height;
  const insets = phone.hardware.insets[landscape ? "landscape" : "portrait"];
  const { title, items } = phone.app[top.screen](state, phone.stored);
  const bar = { x: 0, y: insets.top, width: size.width, height: BAR };
  const [left, room, columns] = [
    insets.left + MARGIN,
    size.width - insets.left - insets.right - 2 * MARGIN,
    landscape ? 4 : 2,
  ];
  const width = Math.floor((room - GAP * (columns - 1)) / columns);

  let place = 0;
  const widgets = items.map((item): Widget => {
    if (item.box) return { ...item, ...stateOf(item, state), box: item.box, fixed: true };
    const span = item.kind === "row" ? columns : 1;
    place = Math.ceil(place / span) * span;
    const y = bottom(bar) + GAP + Math.floor(place / columns) * (HEIGHT + GAP) - top.scroll;
    const box = { x: left + (place % columns) * (width + GAP), y, width: span > 1 ? room : width, height: HEIGHT };
    place += span;
    return { ...item, ...stateOf(item, state), box };
  });
  const end = bottom(bar) + GAP + Math.ceil(place / columns) * (HEIGHT + GAP) + insets.bottom;
  const keys = landscape ? 160 : 300;
  const back: Widget = {
    kind: "button",
    label: "Back",
    press: () => phone.pop(),
    box: { x: insets.left, y: bar.y, width: 80, height: BAR },
  };
  return {
    insets,
    bar,
    widgets,
    title: {
      kind: "text",
      label: title,
      box: { x: size.width / 2 - 60, y: bar.y + 12, width: 120, height: 24 },
    } as Widget,
    back: phone.stack.length > 1 ? back : undefined,
    maxScroll: Math.max(0, end - size.height),
    keyboard: phone.focus ? { x: 0, y: size.height - keys, width: size.width, height: keys } : undefined,
    alert: alertOf(phone),
  };
}

/** The label of a row or a switch, and the switch itself. */
export const labelBox = ({ box }: Widget): Box => ({ x: box.x + 8, y: box.y + 14, width: 84, height: 20 });
export const knobBox = ({ box }: Widget): Box => ({ x: box.x + box.width - 67, y: box.y + 8, width: 51, height: 31 });
