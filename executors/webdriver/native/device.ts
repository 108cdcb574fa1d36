// An app behind one of Appium's drivers, as the shared touch executor needs it.
import type { TargetInfo } from "../../../src/core/executor.js";
import { type Box, type Point, type Size, scaleBox } from "../../../src/core/geometry.js";
import { quote } from "../../../src/core/text.js";
import { unsupported } from "../../shared/delivery.js";
import { APP_STATE } from "../../shared/native/apple.js";
import { type NativeTree, within } from "../../shared/native/element.js";
import { type AppHost, appCommands, orientationCommand } from "../../shared/touch/commands.js";
import type { DeviceCommands, DeviceState, TouchDevice, TouchInput } from "../../shared/touch/device.js";
import { isLandscape, pixelsOf, screenshotFrom } from "../../shared/touch/picture.js";
import type { SavedSettings } from "../../shared/touch/saved-settings.js";
import { ignoring, W3cError } from "../../shared/w3c/client.js";
import { strokeActions, tapActions } from "../../shared/w3c/touch-actions.js";
import { chordActions, keyboard, keyValue } from "../keys.js";
import type { AppiumCommands, AppiumDialect } from "./dialect.js";
import { parseSource, runtimeIds } from "./tree.js";

/** Reading a field's text costs two requests on every screen, so only this many fields are read. */
const FIELDS_ASKED = 30;
const NO_INSETS = { top: 0, right: 0, bottom: 0, left: 0 };

export class AppiumDevice implements TouchDevice, AppHost {
  readonly input: TouchInput;
  readonly commands: DeviceCommands;
  readonly queries = {};
  private display?: { key: string } & Pick<DeviceState, "viewport" | "scale" | "insets">;

  /** `density` is the driver's units per point. */
  constructor(
    readonly info: TargetInfo,
    private readonly appium: AppiumCommands,
    private readonly dialect: AppiumDialect,
    readonly app: string | undefined,
    private readonly density: number,
    private readonly saved: SavedSettings,
  ) {
    this.input = { ...this.w3cInput(), ...dialect.input };
    const orientation = orientationCommand(this, (to) => appium.ask("/orientation", { orientation: to.toUpperCase() }));
    const all = { ...(app && appCommands(this)), ...(dialect.isMobile && { orientation }), ...dialect.commands };
    this.commands = saved.around(all, {
      orientation: async () => {
        const before = isLandscape((await this.measure()).viewport) ? "LANDSCAPE" : "PORTRAIT";
        return () => appium.post("/orientation", { orientation: before });
      },
    });
  }

  private w3cInput(): TouchInput {
    const { appium, density } = this;
    const at = ({ x, y }: Point): Point => ({ x: x * density, y: y * density });
    const press = (keys: string[][]) => appium.post("/actions", { actions: [keyboard(keys.flatMap(chordActions))] });
    return {
      reportsFocus: this.dialect.isMobile === true || this.dialect.mouse !== undefined,
      tap: (tap) => appium.post("/actions", tapActions({ ...tap, point: at(tap.point) })),
      stroke: ({ from, via, to, ...rest }) =>
        appium.post("/actions", strokeActions({ ...rest, from: at(from), via: via?.map(at), to: at(to) })),
      key({ key, modifiers }) {
        if (!keyValue(key)) throw unsupported(`WebDriver has no key called ${quote(key, 40)}.`);
        return press([[...modifiers, key]]);
      },
      prepareText: async (text) => () => press([...text].map((letter) => [letter === "\n" ? "Enter" : letter])),
      erase: (length) => appium.clearField(() => press(Array.from({ length }, () => ["Backspace"]))),
    };
  }

  async read(): Promise<DeviceState> {
    const { appium, dialect, density } = this;
    const { viewport, scale, insets } = await this.measure();
    let problem: string | undefined;
    const source = await appium.client.send<string>("GET", "/source").catch((error) => {
      if (!(error instanceof W3cError) || /^(unreachable|invalid session id)$/.test(error.code)) throw error;
      problem = error.message;
      return "";
    });
    const tree = source ? parseSource(source, viewport, density) : undefined;
    if (tree) await this.complete(tree, viewport);
    const seen = { appName: tree?.owner.name ?? this.app ?? "", viewport, scale, insets, source };
    // Asked after the tree, so that a tree is never taken for the app's when the app has just left.
    const state = await this.state();
    if ((state !== undefined && state <= APP_STATE.notRunning) || problem?.startsWith("no such window")) {
      return {
        ...seen,
        presence: "exited",
        presenceDetail: "The app is not running. WebDriver does not tell a crash from an exit.",
      };
    }
    const behind = state !== undefined && state !== APP_STATE.foreground && !dialect.mouse;
    const message = dialect.isMobile ? await this.systemAlert(behind ? undefined : tree) : undefined;
    if (message !== undefined) {
      const buttons = await dialect.alertButtons?.();
      return { ...seen, presence: "running", dialog: { type: "system", message, buttons } };
    }
    if (behind) return { ...seen, presence: "background", presenceDetail: "Another app is in front." };
    return { ...seen, presence: "running", tree, problem, focus: tree && (await this.focusIn(tree)) };
  }

  async screenshot(): Promise<Buffer> {
    return screenshotFrom(await this.appium.client.send("GET", "/screenshot"), "The driver's", "Check its settings.");
  }

  isAlive = async (): Promise<boolean> => ((await this.state()) ?? APP_STATE.foreground) > APP_STATE.notRunning;
  launch = (id: string) => this.manage(this.dialect.mouse ? "launchApp" : "activateApp", id);
  terminate = (id: string) => this.manage("terminateApp", id);

  async install(appPath: string): Promise<void> {
    if (this.dialect.mouse) throw unsupported("This driver does not install apps.");
    await this.appium.post("/appium/device/install_app", { appPath });
  }

  async close(): Promise<void> {
    await this.saved.restore();
    await this.appium.session.release();
  }

  private async manage(command: string, id: string): Promise<void> {
    const { prefix, key = "" } = this.dialect.app ?? {};
    await this.appium.run(`${prefix}: ${command}`, { [key]: id });
  }

  private async state(): Promise<number | undefined> {
    const { app } = this.dialect;
    return app && this.app
      ? this.appium.query<number>(`${app.prefix}: queryAppState`, { [app.key]: this.app })
      : undefined;
  }

  /** A picture is taken only when the window has changed, to learn its pixels. */
  private async measure() {
    const asked = this.appium.client.send<Size>("GET", "/window/rect");
    // A window that has gone has no size. The source will tell of that.
    const window = await (this.display ? asked.catch(ignoring("no such window", "invalid element state")) : asked);
    if (!window && this.display) return this.display;
    const { width = 0, height = 0 } = window ?? {};
    const key = `${width}x${height}`;
    if (this.display?.key === key) return this.display;
    const pixels = pixelsOf(await this.screenshot());
    // On Android the window leaves out the system's bars, and the tree does not.
    const whole = this.dialect.density
      ? { width: pixels.width / this.density, height: pixels.height / this.density }
      : undefined;
    const viewport = whole ?? { width, height };
    const scale = pixels.width / viewport.width;
    this.display = { key, viewport, scale, insets: (await this.dialect.insets?.(viewport, scale)) ?? NO_INSETS };
    return this.display;
  }

  /** Asks for what the driver's source leaves out. */
  private async complete(tree: NativeTree, viewport: Size): Promise<void> {
    const { keyboard, textOf } = this.dialect;
    tree.keyboard ??= await keyboard?.(tree, viewport);
    const unread = within(tree.elements).filter((each) => runtimeIds.get(each) && !each.unseen);
    for (const field of unread.slice(0, FIELDS_ASKED)) field.value = await textOf?.(runtimeIds.get(field) ?? "");
  }

  /** An alert that is not in the app's own tree is the system's. */
  private async systemAlert(tree: NativeTree | undefined): Promise<string | undefined> {
    if (tree && within(tree.elements).some((each) => each.modal && !each.unseen)) return undefined;
    return this.appium.ask<string>("/alert/text");
  }

  private async focusIn(tree: NativeTree): Promise<Box | undefined> {
    if (!this.dialect.asksFocus || !within(tree.elements).some((each) => each.editable)) return undefined;
    const box = await this.appium.boxOf(await this.appium.activeElement());
    return box && scaleBox(box, 1 / this.density);
  }
}
