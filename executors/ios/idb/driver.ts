import { ProofwalkError } from "../../../src/core/errors.js";
import { area, type Point, type Size } from "../../../src/core/geometry.js";
import { notDelivered, pick, sent, unsupported } from "../../shared/delivery.js";
import type { NativeElement, NativeTree } from "../../shared/native/element.js";
import { findTool, type ProcessResult, run } from "../../shared/process.js";
import type { Orientation } from "../../shared/touch/commands.js";
import type { TouchInput } from "../../shared/touch/device.js";
import type { SavedSettings, Undo } from "../../shared/touch/saved-settings.js";
import { xcodeVersion } from "../devices.js";
import { type Rotation, screenFrom, toPortrait } from "../display.js";
import type { IosScreenState, ScreenDriver } from "../screen-driver.js";
import type { Simctl } from "../simctl.js";
import { fillBars, findRotation } from "./hit-tests.js";
import { idbInput, UPGRADE } from "./input.js";
import { alertIn, ELEMENT_KEYS, parseIdbPoint, parseIdbTree } from "./tree.js";

const BUTTONS = { home: "HOME", lock: "LOCK", side: "SIDE_BUTTON", siri: "SIRI", "apple-pay": "APPLE_PAY" };
const ROTATIONS = { 0: "PORTRAIT", 90: "LANDSCAPE_LEFT", 180: "PORTRAIT_UPSIDE_DOWN", 270: "LANDSCAPE_RIGHT" };
/** From this Xcode on, an idb before 1.5 drops input and reports success. */
const NEEDS_MODERN_IDB = 27;

/** idb has no version option, so its version is inferred from the commands that it offers. */
export async function checkIdb(): Promise<{ modern: boolean }> {
  if (!findTool("idb")) throw new ProofwalkError("idb is not on PATH. Install it with `brew install facebook/fb/idb`.");
  const help = await run("idb", ["ui", "--help"]);
  const modern = !help.ok || /\brotate\b/.test(help.stdout);
  if (!modern && ((await xcodeVersion()) ?? 0) >= NEEDS_MODERN_IDB) {
    throw new ProofwalkError(`This idb is too old for Xcode ${NEEDS_MODERN_IDB}, and would drop input. ${UPGRADE}`);
  }
  return { modern };
}

const isSystem = ({ owner }: NativeTree): boolean => /^(SpringBoard)?$/.test(owner.name?.trim() ?? "");

export class IdbDriver implements ScreenDriver {
  readonly name = "idb";
  readonly input: TouchInput;
  private tree: NativeTree | undefined;
  private opened: { source: string; tree: NativeTree } | undefined;
  private screen: Size = { width: 0, height: 0 };
  /** Touch points per point of the interface. Under 1 on the phones that downscale their screen. */
  private touchScale = 1;
  private lastRotation: Rotation | undefined;
  /** The app's label, which identifies it in a tree that has no process ids. */
  private label: string | undefined;

  constructor(
    private readonly simctl: Simctl,
    private readonly modern: boolean,
    saved: SavedSettings,
  ) {
    // Input may change what a bar holds, such as the chosen segment, and nothing else.
    const ui: typeof this.ui = (...args) => {
      this.opened = undefined;
      return this.ui(...args);
    };
    this.input = idbInput({ ui, place: (point) => this.place(point), modern, simctl, saved });
  }

  /** Throws if idb cannot reach the simulator at all. An empty tree is no such failure. */
  async connect(): Promise<this> {
    let result = await this.describe();
    if (!result.ok) result = await this.describe();
    if (result.ok || /No translation object/.test(result.stderr)) return this;
    throw new ProofwalkError(
      `idb cannot read the simulator: ${result.problem.replace(/\.$/, "")}. Run \`idb kill\` and try again.`,
    );
  }

  async frontApp(): Promise<string | undefined> {
    const tree = parseIdbTree((await this.describe()).stdout);
    if (!tree || isSystem(tree)) return undefined;
    for (const [bundle, pid] of await this.simctl.runningApps()) {
      if (tree.owner.pid ? tree.owner.pid === pid : (await this.simctl.appInfo(bundle)).name === tree.owner.name)
        return bundle;
    }
    return undefined;
  }

  async attach(): Promise<void> {
    this.label = undefined;
  }

  async readScreen(bundle: string | undefined): Promise<IosScreenState> {
    const result = await this.describe();
    const pid = (await this.simctl.runningApps()).get(bundle ?? "");
    const parsed = parseIdbTree(result.stdout);
    const tree = parsed && area(parsed.frame) > 0 ? parsed : undefined;
    const seen = { source: result.stdout, frame: tree?.frame, pid };
    if (tree?.elements.length) this.tree = tree;
    if (pid === undefined) return { ...seen, place: "gone" };
    if (!tree)
      return {
        ...seen,
        place: "front",
        problem: result.problem || "idb gave an app with no size, so it is not known which is in front",
      };

    if (!isSystem(tree)) this.label ??= tree.owner.name;
    if (tree.owner.pid ? tree.owner.pid === pid : !isSystem(tree) && tree.owner.name === this.label)
      return { ...seen, place: "front", tree: await this.withBars(tree, result.stdout) };
    const alert = isSystem(tree) ? alertIn(tree) : undefined;
    if (!alert) return { ...seen, place: "behind", other: isSystem(tree) ? undefined : tree.owner.name };
    const dialog = { type: "system", message: alert.message, buttons: alert.buttons.map(({ name }) => name) } as const;
    return { ...seen, place: "front", dialog, dialogButtons: alert.buttons };
  }

  screenshot(): Promise<Buffer> {
    return this.simctl.screenshot();
  }

  fit(screen: Size, pixels: Size): void {
    this.screen = screen;
    const hardware = screenFrom(pixels);
    this.touchScale = Math.min(1, Math.max(hardware.width, hardware.height) / Math.max(screen.width, screen.height));
  }

  async turn(): Promise<Rotation> {
    const turn = await this.rotationOf(this.screen);
    if (turn !== undefined) return turn;
    throw notDelivered("idb cannot tell which way this landscape screen is turned.", "Use --driver wda, or portrait.");
  }

  async rotate(orientation: Orientation): Promise<void> {
    if (!this.modern)
      throw unsupported(`This idb cannot rotate. Turn the simulator to ${orientation} with Device > Rotate.`, UPGRADE);
    const rotation = orientation === "portrait" ? 0 : 90;
    sent(await this.ui("rotate", [ROTATIONS[rotation]]), `Turn the simulator to ${orientation} yourself.`);
    this.lastRotation = rotation;
  }

  async saveRotation(): Promise<Undo> {
    if (!this.modern) return [];
    return [["idb", "ui", "rotate", "--udid", this.simctl.udid, ROTATIONS[(await this.rotationOf(this.screen)) ?? 90]]];
  }

  async button(name: string): Promise<void> {
    sent(await this.ui("button", [pick(BUTTONS, name, "button")]));
  }

  async close(): Promise<void> {}

  private readonly ui = (command: string, args: string[], timeoutMs?: number): Promise<ProcessResult> =>
    run("idb", ["ui", command, "--udid", this.simctl.udid, ...args], { timeoutMs });

  /** By default idb leaves the placeholder out. Before 1.5 it cannot be asked for. */
  private get keys(): string[] {
    return this.modern ? ELEMENT_KEYS.flatMap((key) => ["--key", key]) : [];
  }

  private describe(): Promise<ProcessResult> {
    return this.ui("describe-all", ["--nested", ...this.keys]);
  }

  private async elementAt(place: string[]): Promise<NativeElement | undefined> {
    return parseIdbPoint((await this.ui("describe-point", [...place, ...this.keys])).stdout);
  }

  /** Hit tests are slow, so they are made again only when the tree has changed. */
  private async withBars(tree: NativeTree, source: string): Promise<NativeTree> {
    if (this.opened?.source === source) return this.opened.tree;
    const screen = tree.frame;
    let turning: Promise<Rotation | undefined> | undefined;
    await fillBars(tree, async (point) => {
      turning ??= this.rotationOf(screen);
      const turn = await turning;
      return turn === undefined ? undefined : this.elementAt(whole(toPortrait(point, screen, turn)));
    });
    this.opened = { source, tree };
    return tree;
  }

  /** Asked anew each time: a half turn changes no frame, and would send every touch to the opposite place. */
  private async rotationOf(screen: Size): Promise<Rotation | undefined> {
    const hitTest = async (point: Point) => (await this.elementAt(whole(point)))?.box;
    this.lastRotation = await findRotation(screen, this.tree, hitTest, this.lastRotation);
    return this.lastRotation;
  }

  private async place(point: Point): Promise<string[]> {
    const { x, y } = toPortrait(point, this.screen, await this.turn());
    return whole({ x: x * this.touchScale, y: y * this.touchScale });
  }
}

const whole = ({ x, y }: Point): string[] => [x, y].map((value) => String(Math.max(0, Math.round(value))));
