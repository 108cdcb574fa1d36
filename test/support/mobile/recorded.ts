// The recordings of real screens, each as a device that shows that one screen.
import { readFileSync } from "node:fs";
import sharp from "sharp";
import { insetsOf } from "../../../executors/ios/display.js";
import { parseIdbTree } from "../../../executors/ios/idb/tree.js";
import { parseUiAutomator } from "../../../executors/shared/native/uiautomator.js";
import { parseXcuitest } from "../../../executors/shared/native/xcuitest.js";
import { TouchExecutor } from "../../../executors/shared/touch/executor.js";
import { createDriver } from "../../../src/step/driver.js";
import { sharedPath } from "../needs.js";
import { escapeXml } from "./render.js";

const pathOf = (name: string) => sharedPath("contracts/device-recordings", name);
export const recording = (name: string) => readFileSync(pathOf(name), "utf8");

/** DroidBot's list of views as `uiautomator dump` would write it. */
function fromDroidBot(json: string) {
  const { views } = JSON.parse(json);
  const node = (view) => {
    const { text, clickable, enabled, checkable, checked, focused, scrollable, selected, bounds } = view;
    const attributes = {
      ...{ text, clickable, enabled, checkable, checked, focused, scrollable, selected },
      class: view.class,
      password: view.is_password,
      "content-desc": view.content_description,
      "resource-id": view.resource_id,
      bounds: `[${bounds[0]}][${bounds[1]}]`,
    };
    const written = Object.entries(attributes).map(([name, value]) => `${name}="${escapeXml(String(value ?? ""))}"`);
    return view.visible
      ? `<node ${written.join(" ")}>${view.children.map((id) => node(views[id])).join("")}</node>`
      : "";
  };
  return `<hierarchy width="1440" height="2560">${node(views[0])}</hierarchy>`;
}

function iosReading(name: string) {
  const tree = name.endsWith(".xml") ? parseXcuitest(recording(name)) : parseIdbTree(recording(name));
  const viewport = { width: tree.frame.width, height: tree.frame.height };
  return { tree, viewport, scale: 1, insets: insetsOf(viewport) };
}

/** The recordings do not say their density, so it is the usual one for their width. */
function androidReading(name: string) {
  const xml = name.endsWith(".json") ? fromDroidBot(recording(name)) : recording(name);
  const [, width, height] =
    /<hierarchy[^>]* width="(\d+)" height="(\d+)"/.exec(xml) ?? /bounds="\[0,0\]\[(\d+),(\d+)/.exec(xml);
  const scale = { 480: 1.5, 1080: 2.75, 1440: 3.5 }[width] ?? 2;
  const tree = parseUiAutomator(xml, scale);
  const bottom = Math.max(height / scale, tree.frame.y + tree.frame.height);
  const viewport = { width: Math.round(width / scale), height: Math.round(bottom) };
  return { tree, viewport, scale, insets: { top: 24, right: 0, bottom: name.endsWith(".json") ? 48 : 0, left: 0 } };
}

/** Only the pairs have a picture. The others give a black one, which the checks know not to judge. */
export function recordedScreen(name: string) {
  const reading = name.startsWith("ios/") ? iosReading(name) : androidReading(name);
  const [width, height] = [reading.viewport.width, reading.viewport.height];
  const picture = name.includes("pairs/")
    ? sharp(pathOf(name.replace(/json$/, "jpg")))
    : sharp({ create: { width, height, channels: 3, background: "#000" } });
  const png = picture.png({ compressionLevel: 1 }).toBuffer();
  const still = async () => {};
  return createDriver(
    new TouchExecutor({
      info: { target: name, environment: {} },
      input: {
        reportsFocus: true,
        tap: still,
        stroke: still,
        key: still,
        erase: still,
        prepareText: async () => still,
      },
      commands: {},
      queries: {},
      read: async () => ({ ...reading, presence: "running", appName: reading.tree.owner.name ?? "", source: "" }),
      screenshot: () => png,
      close: still,
    }),
  );
}
