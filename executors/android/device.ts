import { ProofwalkError } from "../../src/core/errors.js";
import type { TargetInfo } from "../../src/core/executor.js";
import { boxOf, type Insets, type Size, scaleBox } from "../../src/core/geometry.js";
import { quote } from "../../src/core/text.js";
import { notDelivered, sent } from "../shared/delivery.js";
import { type NativeTree, within } from "../shared/native/element.js";
import { parseUiAutomator } from "../shared/native/uiautomator.js";
import {
  type AppHost,
  appCommands,
  noAppUnderTest,
  orientationCommand,
  requireApp,
  withRelaunch,
} from "../shared/touch/commands.js";
import type { DeviceCommands, DeviceState, TouchDevice } from "../shared/touch/device.js";
import { logEvents } from "../shared/touch/log-events.js";
import { pixelsOf } from "../shared/touch/picture.js";
import type { SavedSettings } from "../shared/touch/saved-settings.js";
import type { Adb } from "./adb.js";
import { AppMonitor, isSystemPrompt } from "./app-monitor.js";
import { adbInput } from "./input.js";
import { LAUNCHER_INTENT, launcherActivity } from "./launcher.js";
import { settingReaders } from "./restore.js";
import { dumpTree, screenshot } from "./screen.js";
import { deviceCommands, rotate } from "./settings.js";
import { insetsFrom, parseWindows, type WindowState } from "./windows.js";

/** The status bar and the gesture bar, for a device that does not report its own. */
const USUAL_INSETS: Insets = { top: 24, right: 0, bottom: 16, left: 0 };

/** Describes a system window over the app as a dialog. */
function promptIn({ elements }: NativeTree): Pick<DeviceState, "dialog" | "dialogButtons"> {
  const parts = within(elements).filter((each) => each.name);
  const buttons = parts.filter((each) => each.role === "button");
  const message = parts
    .filter((each) => each.role === "text")
    .map((each) => each.name)
    .join(" ");
  return { dialog: { type: "system", message, buttons: buttons.map((each) => each.name) }, dialogButtons: buttons };
}

export class AndroidDevice implements TouchDevice, AppHost {
  readonly input;
  readonly commands: DeviceCommands;
  readonly queries = { events: logEvents(async () => (await this.monitor?.log()) ?? []) };
  private monitor: AppMonitor | undefined;
  /** Quarter turns from the natural way up, as of the last tree. */
  private rotation = 0;
  private measured: { rotation: number; display: Size } | undefined;

  /** `scale` is pixels per point. */
  constructor(
    private readonly adb: Adb,
    private readonly scale: number,
    private readonly environment: Record<string, string>,
    private readonly saved: SavedSettings,
  ) {
    this.input = adbInput(adb, scale);
    const { permission, ...commands } = deviceCommands(adb, () => requireApp(this));
    const all: DeviceCommands = {
      ...commands,
      ...appCommands(this),
      orientation: orientationCommand(this, () => rotate(adb, this.rotation)),
      permission: (action) => withRelaunch(this, async () => permission?.(action)),
    };
    this.commands = saved.around(
      all,
      settingReaders(adb, () => requireApp(this)),
    );
  }

  get app(): string | undefined {
    return this.monitor?.app;
  }

  get info(): TargetInfo {
    return { target: `android:${this.adb.serial}${this.app ? `/${this.app}` : ""}`, environment: this.environment };
  }

  async windows(): Promise<WindowState> {
    const result = await this.adb.shell(["dumpsys", "window"]);
    if (result.ok) return parseWindows(result.stdout);
    throw new ProofwalkError(`The device does not answer: ${result.problem}. Check that it is still connected.`);
  }

  /** Makes it the app under test as it is, running or not. */
  async adopt(id: string): Promise<void> {
    this.monitor ??= new AppMonitor(this.adb, id);
    await this.monitor.begin();
  }

  async isAlive(): Promise<boolean> {
    return (await this.adb.ask("pidof", requireApp(this))) !== "";
  }

  async launch(id: string): Promise<void> {
    const component = await launcherActivity(this.adb, id);
    if (!component) {
      const install = `Install it with \`proofwalk app install android:${this.adb.serial} PATH.apk\`, or check the package name.`;
      throw notDelivered(`${id} is not installed on this device, or has no launcher activity.`, install);
    }
    if (id === (this.app ?? id)) await this.adopt(id);
    // Starts it as the launcher does, so that an existing task is resumed.
    await this.adb.send(["am", "start", "-W", ...LAUNCHER_INTENT, "-n", component]);
  }

  async terminate(id: string): Promise<void> {
    await this.adb.send(["am", "force-stop", id]);
    if (id === this.app) this.monitor?.terminated();
  }

  async install(path: string): Promise<void> {
    const printed = sent(await this.adb.run(["install", "-r", "-t", path], { timeoutMs: 300_000 }));
    if (!/^Success/m.test(printed)) throw notDelivered(`The device did not install it: ${quote(printed)}.`);
  }

  async read(): Promise<DeviceState> {
    const { adb, scale, monitor } = this;
    const { source, problem } = await dumpTree(adb);
    // Asked after the tree, so that a tree is never taken for the app's when the app has just left.
    const windows = await this.windows();
    this.rotation = Number(/<hierarchy[^>]* rotation="(\d)"/.exec(source)?.[1] ?? this.rotation);
    const display = windows.display ?? (await this.measure());
    const { width, height } = scaleBox(boxOf(display), 1 / scale);
    const pixels = windows.bars && insetsFrom(windows.bars, display);
    const points = (side: keyof Insets) => (pixels ? Math.floor(pixels[side] / scale) : USUAL_INSETS[side]);
    const insets = { top: points("top"), right: points("right"), bottom: points("bottom"), left: points("left") };
    const viewport = { width: Math.round(width), height: Math.round(height) };
    const seen = { appName: this.app ?? "Home screen", viewport, scale, insets, source, problem };
    if (!monitor) return { ...seen, ...noAppUnderTest(`android:${adb.serial}/PACKAGE`) };

    const status = await monitor.check(windows);
    const tree = source ? parseUiAutomator(source, scale) : undefined;
    if (status.presence !== "running" || !tree) return { ...seen, ...status };
    const own = tree.owner.name === monitor.app;
    if (!own && isSystemPrompt(windows, monitor.app)) return { ...seen, ...status, ...promptIn(tree) };
    if (!own) return { ...seen, ...status, problem: "it was of the window that had just left" };
    const keyboard = windows.keyboard && scaleBox(windows.keyboard, 1 / scale);
    return { ...seen, ...status, tree: { ...tree, keyboard } };
  }

  screenshot(): Promise<Buffer> {
    return screenshot(this.adb);
  }

  close(): Promise<void> {
    return this.saved.restore();
  }

  /** The display's size by a screenshot, where the dump does not give it. */
  private async measure(): Promise<Size> {
    if (this.measured?.rotation !== this.rotation)
      this.measured = { rotation: this.rotation, display: pixelsOf(await this.screenshot()) };
    return this.measured.display;
  }
}
