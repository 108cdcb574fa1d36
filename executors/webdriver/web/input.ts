// Input by W3C actions.
import { setTimeout as sleep } from "node:timers/promises";
import type { Point } from "../../../src/core/geometry.js";
import type { InputDevice, PointerDrag } from "../../web/actions/input-device.js";
import { type Interaction, unlessInterrupted } from "../../web/actions/interaction.js";
import { editingCommands, keyNamed } from "../../web/actions/keys.js";
import { chordActions, keyActions, keyboard } from "../keys.js";
import type { WebDriverApp } from "./app.js";

const BUTTONS = { left: 0, middle: 1, right: 2 };
/** Longer text goes in at once, as if pasted, and only its end is typed. */
const TYPED_LENGTH = 80;
/** Firefox scrolls by one screenful of the scroller at most for each turn of the wheel. */
const WHEEL = { step: 100, turns: 20 };
const DOUBLE_CLICK_MS = 550;
const STEP_MS = 16;
/** Keys cannot give these: controls, the code points that stand for keys, and what takes more than one. */
const UNTYPABLE = /[\p{Cc}\p{Co}\p{M}\p{Cf}\u{10000}-\u{10ffff}]/u;

const PAUSE = { type: "pause" };
const mouse = (actions: object[]) => ({ type: "pointer", id: "mouse", parameters: { pointerType: "mouse" }, actions });

export function w3cInput(interaction: Interaction<WebDriverApp>): InputDevice {
  const input = (...sources: object[]) => interaction.context.protocol.input(interaction.tab.id, sources);
  const send = (...sources: object[]) => interaction.send(input(...sources));
  const spot = ({ x, y }: Point) => {
    const { width, height } = interaction.before.viewport;
    const inside = (value: number, size: number) => Math.max(0, Math.min(Math.floor(value), Math.floor(size) - 1));
    return { x: inside(x, width), y: inside(y, height) };
  };
  const to = (point: Point, duration = 0) => ({ type: "pointerMove", duration, ...spot(point) });

  async function insert(text: string): Promise<boolean> {
    interaction.sent = true;
    for (const document of interaction.tab.reader.documents) {
      if (await unlessInterrupted(document.call<boolean>("recorder", "insert", text))) return true;
    }
    return false;
  }

  function stroke(from: Point): PointerDrag {
    let at = from;
    const rest = { ...PAUSE, duration: STEP_MS };
    return {
      begin: async () => void (await send(mouse([to(from), { type: "pointerDown", button: 0 }]))),
      async moveTo(end, steps) {
        const part = (share: number) => ({ x: at.x + (end.x - at.x) * share, y: at.y + (end.y - at.y) * share });
        await send(mouse(Array.from({ length: steps }, (_, step) => [to(part((step + 1) / steps)), rest]).flat()));
        at = end;
      },
      end: async () => void (await send(mouse([to(at), rest, { type: "pointerUp", button: 0 }]))),
    };
  }

  const pressKey = (name: string) => send(keyboard(chordActions([keyNamed(name)?.key ?? name])));

  return {
    stroke,
    pressKey,

    async move(point) {
      // Or this press and the last would count as a double click. In WebKit a release also undoes every scroll.
      if (interaction.app.isWebKit) await sleep(Math.max(0, interaction.app.clickedAt + DOUBLE_CLICK_MS - Date.now()));
      else await interaction.context.protocol.release(interaction.tab.id);
      return input(mouse([to(point)]));
    },

    async click(point, { button: name = "left", count = 1, holdMs, modifiers = [] } = {}) {
      const button = BUTTONS[name];
      const hold = holdMs ? [{ ...PAUSE, duration: Math.round(holdMs) }] : [];
      const press = [{ type: "pointerDown", button }, ...hold, { type: "pointerUp", button }];
      const presses = [to(point), ...Array.from({ length: count }, () => press).flat()];
      const keys = [
        ...keyActions("keyDown", modifiers),
        ...presses.map(() => PAUSE),
        ...keyActions("keyUp", modifiers),
      ];
      await send(...(modifiers.length > 0 ? [keyboard(keys)] : []), mouse([...modifiers.map(() => PAUSE), ...presses]));
      interaction.app.clickedAt = Date.now();
    },

    wheel(point, by) {
      const far = Math.max(Math.abs(by.x), Math.abs(by.y));
      const turns = interaction.app.isFirefox ? Math.min(WHEEL.turns, Math.ceil(far / WHEEL.step)) : 1;
      const share = (whole: number, turn: number) =>
        Math.round((whole * (turn + 1)) / turns) - Math.round((whole * turn) / turns);
      const actions = Array.from({ length: turns }, (_, turn) => ({
        type: "scroll",
        ...spot(point),
        deltaX: share(by.x, turn),
        deltaY: share(by.y, turn),
      }));
      // WebKit scrolls by the difference from the same wheel's last turn.
      return send({
        type: "wheel",
        id: interaction.app.isWebKit ? `wheel ${++interaction.app.wheels}` : "wheel",
        actions,
      });
    },

    pressChord(chord) {
      // Either modifier is taken for an edit, whichever the browser's system uses.
      const own = interaction.app.isOnMac ? "Meta" : "Control";
      const held = chord.held.map((each) => (editingCommands(chord).length > 0 && each !== "Shift" ? own : each));
      return send(keyboard(chordActions([...new Set(held), chord.key.key])));
    },

    async typeText(given, literal) {
      const text = given.replace(/\r\n?/g, "\n");
      for (const piece of text.split(/([\n\t])/).filter(Boolean)) {
        if (/^[\n\t]$/.test(piece)) {
          if (!(await (literal ? insert(piece) : pressKey(piece)))) return;
          continue;
        }
        const keyed =
          text.length <= TYPED_LENGTH && !UNTYPABLE.test(piece) ? piece : (/[ -~]?$/.exec(piece)?.[0] ?? "");
        if (keyed !== piece && !(await insert(piece.slice(0, piece.length - keyed.length)))) return;
        if (keyed && !(await send(keyboard([...keyed].flatMap((letter) => chordActions([letter])))))) return;
      }
    },
  };
}
