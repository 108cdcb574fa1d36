import type { TargetInfo } from "../../src/core/executor.js";
import type { Insets, Size } from "../../src/core/geometry.js";
import { quote } from "../../src/core/text.js";
import {
  type AppHost,
  appCommands,
  noAppUnderTest,
  orientationCommand,
  outliving,
  requireApp,
} from "../shared/touch/commands.js";
import type { AppStatus, Commands, Reading, TouchDevice } from "../shared/touch/device.js";
import { isLandscape, pixelsOf, turnClockwise } from "../shared/touch/picture.js";
import { fullScreenScale, insetsOf, screenFrom } from "./display.js";
import type { Lifecycle } from "./lifecycle.js";
import type { Look, ScreenDriver } from "./screen-driver.js";

const ENDED_BY_US: AppStatus = { presence: "exited", presenceDetail: "It was terminated." };
const NOT_RUNNING: AppStatus = { presence: "exited", presenceDetail: "It has not been launched." };

export interface IosParts {
  /** The UDID, or what the target said where that is not known. */
  udid: string;
  environment: Record<string, string>;
  driver: ScreenDriver;
  lifecycle(app: () => string): Lifecycle;
  launchArguments: string[];
  /** The size of the screen's picture, either way up. */
  pixels: Size;
}

/** An iPhone or iPad: one of the two screen drivers, and the lifecycle of the app under test. */
export class IosDevice implements TouchDevice, AppHost {
  app: string | undefined;
  readonly hands;
  readonly commands: Commands;
  readonly queries;
  readonly audit;
  readonly lifecycle: Lifecycle;
  /** What puts the device's settings back. */
  readonly undo: (() => Promise<unknown>)[] = [];
  private layout: { screen: Size; insets: Insets } | undefined;
  private life: { pid?: number; since: number; death?: Promise<AppStatus> } = { since: Date.now() };

  constructor(private readonly parts: IosParts) {
    const { driver } = parts;
    this.hands = driver.hands;
    this.audit = driver.audit?.bind(driver);
    this.lifecycle = parts.lifecycle(() => requireApp(this));
    this.queries = this.lifecycle.queries;
    const { permission } = this.lifecycle.commands;
    this.commands = {
      ...this.lifecycle.commands,
      ...appCommands(this),
      orientation: orientationCommand(this, (orientation) => driver.rotate(orientation)),
      button: async ({ name }) => void (await driver.button(name)),
      ...(permission && { permission: (action) => outliving(this, () => permission(action)) }),
    };
  }

  get info(): TargetInfo {
    const { udid, environment, driver } = this.parts;
    return {
      target: `sim:${udid}${this.app ? `/${this.app}` : ""}`,
      environment: { ...environment, driver: driver.name },
    };
  }

  async launch(bundle: string): Promise<void> {
    const own = bundle === (this.app ?? bundle);
    const since = Date.now();
    await this.lifecycle.launch(bundle, own ? this.parts.launchArguments : []);
    if (!own) return;
    this.app = bundle;
    this.life = { since };
    await this.parts.driver.attach(bundle);
  }

  /** Makes it the app under test as it is, running or not. */
  async adopt(bundle: string): Promise<void> {
    this.app = bundle;
    const { place } = await this.parts.driver.look(bundle);
    if (place === "front") await this.parts.driver.attach(bundle);
    if (place === "gone") this.life.death = Promise.resolve(NOT_RUNNING);
  }

  async terminate(bundle: string): Promise<void> {
    await this.lifecycle.terminate(bundle);
    if (bundle === this.app) this.life.death = Promise.resolve(ENDED_BY_US);
  }

  install(path: string): Promise<void> {
    return this.lifecycle.install(path);
  }

  async isAlive(): Promise<boolean> {
    return (await this.parts.driver.look(this.app)).place !== "gone";
  }

  async read(): Promise<Reading> {
    const look = await this.parts.driver.look(this.app);
    const { screen, insets } = await this.layoutFor(look);
    const { tree, source, problem, focus, dialog, dialogButtons } = look;
    const { width, height } = this.parts.pixels;
    const scale = Math.min(width, height) / Math.min(screen.width, screen.height);
    const appName = tree?.owner.name ?? this.app ?? "Home screen";
    const seen = { appName, viewport: screen, scale, insets, tree, source, problem, focus, dialog, dialogButtons };
    return { ...seen, ...(await this.presenceOf(look)) };
  }

  async screenshot(): Promise<Buffer> {
    const { driver } = this.parts;
    const png = await driver.screenshot();
    const viewport = this.layout?.screen ?? (await this.read()).viewport;
    // Whether a landscape picture comes upright depends on what turned the simulator, so each is checked.
    const sideways = isLandscape(viewport) && !isLandscape(pixelsOf(png));
    return sideways ? turnClockwise(png, await driver.turn()) : png;
  }

  async close(): Promise<void> {
    for (const step of this.undo) await step().catch(() => {});
    await this.parts.driver.close();
  }

  private async presenceOf({ place, other, pid }: Look): Promise<AppStatus> {
    const bundle = this.app;
    if (!bundle) return noAppUnderTest(`sim:${this.parts.udid}/BUNDLE or --bundle`);
    if (place === "gone") {
      this.life.death ??= this.lifecycle.death({ bundle, pid: this.life.pid, since: this.life.since });
      return this.life.death;
    }
    this.life = { pid: pid ?? this.life.pid, since: this.life.death ? Date.now() : this.life.since };
    if (place === "front") return { presence: "running" };
    return { presence: "background", presenceDetail: `${other ? quote(other, 80) : "The home screen"} is in front.` };
  }

  /** The screen is the last frame that filled it. */
  private async layoutFor({ frame }: Look): Promise<{ screen: Size; insets: Insets }> {
    const { driver, pixels } = this.parts;
    const fills = frame && fullScreenScale(pixels, frame);
    const screen = fills ? { width: frame.width, height: frame.height } : (this.layout?.screen ?? screenFrom(pixels));
    if (screen.width !== this.layout?.screen.width) {
      this.layout = { screen, insets: insetsOf(screen, await driver.statusBar?.()) };
      driver.fit?.(screen, pixels);
    }
    return this.layout;
  }
}
