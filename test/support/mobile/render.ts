// Draws a stand-in phone's screen.
import sharp from "sharp";
import { bottom, boxOf, centre } from "../../../src/core/geometry.js";
import { knobBox, labelBox, type Widget } from "./layout.js";
import type { Phone } from "./phone.js";

export const escapeXml = (text: string) => text.replace(/[<>&"\n]/g, (character) => `&#${character.charCodeAt(0)};`);

const rect = ({ x, y, width, height }, fill: string, radius = 0) =>
  `<rect x="${x}" y="${y}" width="${width}" height="${height}" rx="${radius}" fill="${fill}"/>`;

function words(text: string, box, fill: string, centred = false) {
  const place = centred ? `x="${centre(box).x}" text-anchor="middle"` : `x="${box.x}"`;
  return `<text ${place} y="${centre(box).y + 5}" fill="${fill}">${escapeXml(text)}</text>`;
}

function widget(each: Widget, ink: string, card: string) {
  const { kind, label, box, value, on, disabled } = each;
  if (kind === "text") return words(label, box, ink, true);
  if (kind === "button") return rect(box, disabled ? "#8e8e93" : "#0a58ca", 8) + words(label, box, "#fff", true);
  const plate = rect(box, card, 8) + words(kind === "field" ? value || label : label, labelBox(each), ink);
  if (kind === "slider")
    return (
      plate +
      rect({ ...box, y: bottom(box) - 4, height: 4, width: (box.width * Number.parseInt(value, 10)) / 100 }, "#0a58ca")
    );
  return kind === "switch" ? plate + rect(knobBox(each), on ? "#1a7f37" : "#6e6e73", 15) : plate;
}

function drawing(phone: Phone) {
  const screen = boxOf(phone.size);
  if (phone.front !== "app") return rect(screen, "#24506e") + words(phone.front, screen, "#fff", true);
  const [paper, card, ink] = phone.dark ? ["#111", "#2c2c2e", "#fff"] : ["#fff", "#ececf1", "#111"];
  const { bar, title, back, widgets, keyboard, alert } = phone.layout;
  const draw = (list: Widget[]) => list.map((each) => widget(each, ink, card)).join("");
  return [
    rect(screen, paper),
    draw(widgets.filter((each) => !each.fixed)),
    rect({ ...bar, y: 0, height: bottom(bar) }, card),
    // Tests tell which way up a picture is by this corner.
    rect({ x: 0, y: 0, width: 6, height: 6 }, "#f00"),
    draw([title, ...(back ? [back] : []), ...widgets.filter((each) => each.fixed)]),
    keyboard ? rect(keyboard, "#c8ccd2") : "",
    alert ? rect(screen, "#0006") + rect(alert.box, paper, 12) + draw([alert.title, ...alert.buttons]) : "",
  ].join("");
}

const drawn = new Map<string, Promise<Buffer>>();

/** Upright, or with `raw` as the hardware holds it: always in portrait. */
export function render(phone: Phone, { raw = false } = {}) {
  const { size, scale } = phone.hardware;
  const frame = raw ? size : phone.size;
  const turned = {
    0: "",
    90: `translate(0 ${size.height}) rotate(-90)`,
    180: `translate(${size.width} ${size.height}) rotate(180)`,
    270: `translate(${size.width} 0) rotate(90)`,
  };
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="${frame.width * scale}" height="${frame.height * scale}" viewBox="0 0 ${frame.width} ${frame.height}" font-family="sans-serif" font-size="15"><g transform="${raw ? turned[phone.turn] : ""}">${drawing(phone)}</g></svg>`;
  if (!drawn.has(svg)) drawn.set(svg, sharp(Buffer.from(svg)).removeAlpha().png({ compressionLevel: 1 }).toBuffer());
  return drawn.get(svg);
}
