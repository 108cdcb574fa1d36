import type { Element } from "@crowecawcaw/xa11y";
import { bullets } from "../../shared/native/element.js";
import type { RawElement } from "../protocol.js";
import { fromAx } from "../systems/macos/elements.js";

/** No screen reaches this far. GTK 3 puts what it does not show at -2^31, which a display scale divides. */
const ABSURD = 10_000_000;
const SECURE = /^(password text|AXSecureTextField|PasswordBox)$/;

const textOf = (value: unknown): string | undefined => (typeof value === "string" && value ? value : undefined);

/** What is read of an element. Only the length of a secure field's text ever leaves the worker. */
export function rawOf(element: Omit<Element, "children">, id: number): RawElement {
  const { raw, bounds, numericValue: now } = element;
  const nativeRoles = [raw.atspi_role, raw.ax_role, raw.ax_subrole, raw.class_name].flatMap(
    (each) => textOf(each) ?? [],
  );
  const text = element.value ?? undefined;
  const secure = nativeRoles.some((role) => SECURE.test(role)) || (element.editable && /^[●•]+$/.test(text ?? ""));
  const sized = bounds !== null && bounds.width > 0 && bounds.height > 0;
  const placed = sized && [bounds.x, bounds.y, bounds.width, bounds.height].every((each) => Math.abs(each) < ABSURD);
  const [bus, path] = [textOf(raw.bus_name), textOf(raw.object_path)];
  const read: RawElement = {
    id,
    role: element.role,
    nativeRole: nativeRoles[0] ?? element.role,
    name: secure && element.name === text ? "" : (element.name ?? ""),
    value: secure ? bullets(text ?? "") : text,
    description: element.description ?? undefined,
    identifier: textOf(raw.automation_id),
    bounds: placed ? bounds : undefined,
    unplaced: sized && !placed && bounds.width > 1 && bounds.height > 1,
    enabled: element.enabled,
    visible: element.visible,
    focused: element.focused,
    selected: element.selected,
    editable: element.editable,
    secure,
    modal: element.modal,
    required: element.required,
    busy: element.busy,

    expanded: element.expanded ?? undefined,
    checked: element.checked ?? undefined,
    range: now === null ? undefined : { now, min: element.minValue ?? 0, max: element.maxValue ?? 1 },
    actions: element.actions,
    address: bus && path ? { bus, path } : undefined,
    children: [],
  };
  return { ...read, ...fromAx(read, raw) };
}
