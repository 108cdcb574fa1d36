import type { TargetInfo } from "../../src/core/executor.js";
import type { Insets, Size } from "../../src/core/geometry.js";
import { quote } from "../../src/core/text.js";
import {
  type AppHost,
  appCommands,
  noAppUnderTest,
  orientationCommand,
  requireApp,
  withRelaunch,
} from "../shared/touch/commands.js";
import type { AppStatus, DeviceCommands, DeviceState, TouchDevice } from "../shared/touch/device.js";
import { isLandscape, pixelsOf, turnClockwise } from "../shared/touch/picture.js";
import type { SavedSettings } from "../shared/touch/saved-settings.js";
import { fullScreenScale, insetsOf, screenFrom } from "./display.js";
import type { AppLifecycle } from "./lifecycle.js";
import type { IosScreenState, ScreenDriver } from "./screen-driver.js";

const TERMINATED: AppStatus = { presence: "exited", presenceDetail: "It was terminated." };
const NOT_RUNNING: AppStatus = { presence: "exited", presenceDetail: "It has not been launched." };

export interface IosSetup {
  /** The UDID, or what the target said where that is not known. */
  udid: string;
  environment: Record<string, string>;
  driver: ScreenDriver;
  lifecycle(app: () => string): AppLifecycle;
  launchArguments: string[];
  saved: SavedSettings;
  /** The size of a screenshot, in either orientation. */
  pixels: Size;
}

/** An iPhone or iPad: one of the two screen drivers, and the lifecycle of the app under test. */
export class IosDevice implements TouchDevice, AppHost {
  app: string | undefined;
  readonly input;
  readonly commands: DeviceCommands;
  readonly queries;
  readonly audit;
  readonly lifecycle: AppLifecycle;
  private layout: { screen: Size; insets: Insets } | undefined;
  private launched: { pid?: number; since: number; exitStatus?: Promise<AppStatus> } = { since: Date.now() };

  constructor(private readonly setup: IosSetup) {
    const { driver } = setup;
    this.input = driver.input;
    this.audit = driver.audit?.bind(driver);
    this.lifecycle = setup.lifecycle(() => requireApp(this));
    this.queries = this.lifecycle.queries;
    const { permission } = this.lifecycle.commands;
    const all: DeviceCommands = {
      ...this.lifecycle.commands,
      ...appCommands(this),
      orientation: orientationCommand(this, (orientation) => driver.rotate(orientation)),
      button: async ({ name }) => void (await driver.button(name)),
      ...(permission && { permission: (action) => withRelaunch(this, () => permission(action)) }),
    };
    const orientation = () => this.read().then(() => driver.saveRotation());
    this.commands = setup.saved.around(all, { ...this.lifecycle.readers, orientation });
  }

  get info(): TargetInfo {
    const { udid, environment, driver } = this.setup;
    return {
      target: `sim:${udid}${this.app ? `/${this.app}` : ""}`,
      environment: { ...environment, driver: driver.name },
    };
  }

  async launch(bundle: string): Promise<void> {
    const own = bundle === (this.app ?? bundle);
    const since = Date.now();
    await this.lifecycle.launch(bundle, own ? this.setup.launchArguments : []);
    if (!own) return;
    this.app = bundle;
    this.launched = { since };
    await this.setup.driver.attach(bundle);
  }

  /** Makes it the app under test as it is, running or not. */
  async adopt(bundle: string): Promise<void> {
    this.app = bundle;
    const { place } = await this.setup.driver.readScreen(bundle);
    if (place === "front") await this.setup.driver.attach(bundle);
    if (place === "gone") this.launched.exitStatus = Promise.resolve(NOT_RUNNING);
  }

  async terminate(bundle: string): Promise<void> {
    await this.lifecycle.terminate(bundle);
    if (bundle === this.app) this.launched.exitStatus = Promise.resolve(TERMINATED);
  }

  install(path: string): Promise<void> {
    return this.lifecycle.install(path);
  }

  async isAlive(): Promise<boolean> {
    return (await this.setup.driver.readScreen(this.app)).place !== "gone";
  }

  async read(): Promise<DeviceState> {
    const screenState = await this.setup.driver.readScreen(this.app);
    const { screen, insets } = await this.layoutFor(screenState);
    const { tree, source, problem, focus, dialog, dialogButtons } = screenState;
    const { width, height } = this.setup.pixels;
    const scale = Math.min(width, height) / Math.min(screen.width, screen.height);
    const appName = tree?.owner.name ?? this.app ?? "Home screen";
    const seen = { appName, viewport: screen, scale, insets, tree, source, problem, focus, dialog, dialogButtons };
    return { ...seen, ...(await this.presenceOf(screenState)) };
  }

  async screenshot(): Promise<Buffer> {
    const { driver } = this.setup;
    const png = await driver.screenshot();
    const viewport = this.layout?.screen ?? (await this.read()).viewport;
    // Whether a landscape picture comes upright depends on what turned the simulator, so each is checked.
    const sideways = isLandscape(viewport) && !isLandscape(pixelsOf(png));
    return sideways ? turnClockwise(png, await driver.turn()) : png;
  }

  async close(): Promise<void> {
    await this.setup.saved.restore();
    await this.setup.driver.close();
  }

  private async presenceOf({ place, other, pid }: IosScreenState): Promise<AppStatus> {
    const bundle = this.app;
    if (!bundle) return noAppUnderTest(`sim:${this.setup.udid}/BUNDLE or --bundle`);
    if (place === "gone") {
      this.launched.exitStatus ??= this.lifecycle.exitStatus({
        bundle,
        pid: this.launched.pid,
        since: this.launched.since,
      });
      return this.launched.exitStatus;
    }
    this.launched = {
      pid: pid ?? this.launched.pid,
      since: this.launched.exitStatus ? Date.now() : this.launched.since,
    };
    if (place === "front") return { presence: "running" };
    return { presence: "background", presenceDetail: `${other ? quote(other, 80) : "The home screen"} is in front.` };
  }

  /** The screen's size is that of the last frame that filled it. */
  private async layoutFor({ frame }: IosScreenState): Promise<{ screen: Size; insets: Insets }> {
    const { driver, pixels } = this.setup;
    const fills = frame && fullScreenScale(pixels, frame);
    const screen = fills ? { width: frame.width, height: frame.height } : (this.layout?.screen ?? screenFrom(pixels));
    if (screen.width !== this.layout?.screen.width) {
      this.layout = { screen, insets: insetsOf(screen, await driver.statusBar?.()) };
      driver.fit?.(screen, pixels);
    }
    return this.layout;
  }
}
