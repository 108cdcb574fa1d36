import { area, type Box } from "../../../src/core/geometry.js";
import { pick } from "../../shared/delivery.js";
import { APP_STATE } from "../../shared/native/apple.js";
import { type NativeTree, within } from "../../shared/native/element.js";
import { parseXcuitest } from "../../shared/native/xcuitest.js";
import type { Orientation } from "../../shared/touch/commands.js";
import type { DeviceAuditIssue, TouchInput } from "../../shared/touch/device.js";
import { screenshotFrom } from "../../shared/touch/picture.js";
import type { Undo } from "../../shared/touch/saved-settings.js";
import { ignoring, type W3cClient, W3cError } from "../../shared/w3c/client.js";
import type { DriverCommands } from "../../shared/w3c/commands.js";
import type { Rotation } from "../display.js";
import type { IosScreenState, ScreenDriver } from "../screen-driver.js";
import { wdaCommands, wdaInput } from "./input.js";
import { isBefore, type WdaStatus } from "./status.js";

const SPRINGBOARD = "com.apple.springboard";
/** Before this version, the source does not say which text is a field's placeholder. */
const PLACEHOLDERS = "9.7.0";
const BUTTONS = { home: "home", lock: "lock" };
/** XCTest has these only on a real device. */
const VOLUME = { "volume-up": "volumeUp", "volume-down": "volumeDown" };
/** An app with an endless animation is never idle, and the default would wait 10 s for that at every step. */
const SETTINGS = {
  waitForIdleTimeout: 2,
  animationCoolOffTimeout: 1,
  snapshotMaxDepth: 60,
  respectSystemAlerts: false,
};
const SAME_AS: Record<string, DeviceAuditIssue["sameAs"]> = {
  Contrast: "low-contrast",
  HitRegion: "small-target",
  SufficientElementDescription: "unnamed-control",
};

interface Audited {
  auditType: string;
  compactDescription: string;
  detailedDescription: string;
  elementAttributes?: { rect?: Box };
}

const optional = ignoring("unknown command", "unknown error");
const modalIn = (tree: NativeTree | undefined) =>
  within(tree?.elements ?? []).findLast((each) => each.modal && !each.unseen);

export class WdaDriver implements ScreenDriver {
  readonly name = "WebDriverAgent";
  readonly input: TouchInput;
  private readonly wda: DriverCommands;
  private bundle: string | undefined;

  /** `stop` ends the WebDriverAgent, if it is ours. */
  constructor(
    readonly client: W3cClient,
    private readonly status: WdaStatus,
    private readonly stop?: () => Promise<void>,
  ) {
    this.wda = wdaCommands(client);
    this.input = wdaInput(this.wda, status);
  }

  /** Starts a session that neither restarts the app nor ends it afterwards. */
  async connect(bundleId?: string): Promise<this> {
    await this.client.open({ bundleId, forceAppLaunch: false, shouldTerminateApp: false }, 120_000);
    await this.client.send("POST", "/appium/settings", { settings: SETTINGS }).catch(optional);
    this.bundle = bundleId;
    return this;
  }

  async frontApp(): Promise<string | undefined> {
    const { bundleId } = await this.client.server<{ bundleId?: string }>("GET", "/wda/activeAppInfo");
    return bundleId === SPRINGBOARD ? undefined : bundleId;
  }

  async attach(bundle: string): Promise<void> {
    // A session launches its app if that is not running, which would hide a crash at launch.
    if (bundle !== this.bundle && (await this.stateOf(bundle)) > APP_STATE.notRunning) await this.connect(bundle);
  }

  async readScreen(bundle: string | undefined): Promise<IosScreenState> {
    const { source, problem } = await this.source();
    const parsed = { ...parseXcuitest(source), hidesPlaceholders: isBefore(this.status, PLACEHOLDERS) };
    const tree = area(parsed.frame) > 0 ? parsed : undefined;
    const seen = { source, frame: tree?.frame, pid: tree?.owner.pid };
    // Asked after the tree, so that a tree is never taken for the app's when the app has just left.
    const state = bundle ? await this.stateOf(bundle) : 0;
    if (state <= APP_STATE.notRunning) return { source, place: "gone" };
    if (state !== APP_STATE.foreground)
      return { source, frame: seen.frame, place: "behind", other: await this.frontApp() };
    if (!tree) return { ...seen, place: "front", problem };

    const typing = tree.keyboard || within(tree.elements).some((each) => each.editable);
    const focus = typing ? await this.wda.boxOf(await this.wda.activeElement()) : undefined;
    return { ...seen, place: "front", tree, focus, ...(await this.systemAlert(tree)) };
  }

  async screenshot(): Promise<Buffer> {
    return screenshotFrom(await this.client.server("GET", "/screenshot"), "WebDriverAgent's", "Start it again.");
  }

  async turn(): Promise<Rotation> {
    const { z } = await this.client.send<{ z: number }>("GET", "/rotation");
    return ([90, 180, 270] as const).find((turn) => turn === z) ?? 0;
  }

  async statusBar(): Promise<number | undefined> {
    const screen = await this.client.server<{ statusBarSize?: Box }>("GET", "/wda/screen").catch(optional);
    // In landscape the two sides may come swapped.
    return screen?.statusBarSize && Math.min(screen.statusBarSize.width, screen.statusBarSize.height);
  }

  /** WebDriverAgent reports an error if the app does not rotate. The caller checks the orientation itself. */
  async rotate(orientation: Orientation): Promise<void> {
    await this.client
      .send("POST", "/orientation", { orientation: orientation.toUpperCase() })
      .catch(ignoring("unknown error"));
  }

  /** It turns the device first, and then reports an error if what is in front does not follow. */
  async saveRotation(): Promise<Undo> {
    const rotation = { x: 0, y: 0, z: await this.turn() };
    return () => this.client.server("POST", "/rotation", rotation).catch(ignoring("invalid element state"));
  }

  button(name: string): Promise<void> {
    const button = pick({ ...BUTTONS, ...(!this.status.isSimulator && VOLUME) }, name, "button");
    return button === "lock" ? this.wda.post("/wda/lock") : this.wda.post("/wda/pressButton", { name: button });
  }

  async audit(): Promise<DeviceAuditIssue[]> {
    const issues = await this.client.send<Audited[]>("POST", "/wda/performAccessibilityAudit", {}, 180_000);
    return issues.map(({ auditType, compactDescription, detailedDescription, elementAttributes }) => {
      const rule = auditType.replace(/^XCUIAccessibilityAuditType/, "");
      const sameAs = SAME_AS[rule];
      const issue = { help: compactDescription, detail: detailedDescription, box: elementAttributes?.rect };
      return { tool: "Apple's audit", rule, severity: sameAs ? "medium" : "low", sameAs, ...issue };
    });
  }

  async close(): Promise<void> {
    await this.client.close();
    await this.stop?.();
  }

  private stateOf(bundleId: string): Promise<number> {
    return this.client.send<number>("POST", "/wda/apps/state", { bundleId });
  }

  private async source(renew = true): Promise<{ source: string; problem?: string }> {
    try {
      return { source: await this.client.send<string>("GET", "/source") };
    } catch (error) {
      if (!(error instanceof W3cError) || error.code === "unreachable") throw error;
      if (error.code !== "invalid session id" || !renew) return { source: "", problem: error.message };
      // Another client has taken its only session. The new one names no app, since that would relaunch a crashed app.
      await this.connect();
      return this.source(false);
    }
  }

  /** An alert that is not in the app's own tree is the system's. */
  private async systemAlert(tree: NativeTree): Promise<Pick<IosScreenState, "dialog" | "dialogButtons">> {
    const absent = ignoring("no such alert", "stale element reference", "unknown error");
    const message = await this.client.send<string | null>("GET", "/alert/text").catch(absent);
    if (typeof message !== "string") return {};
    const own = modalIn(tree);
    if (own && within([own]).some(({ name }) => name !== "" && message.startsWith(name))) return {};
    // Outside the session, the source is that of whatever is on top.
    const alert = modalIn(parseXcuitest((await this.client.server<string>("GET", "/source").catch(absent)) ?? ""));
    const placed = alert && within(alert.children).filter((each) => each.role === "button");
    const buttons =
      placed?.map(({ name }) => name) ?? (await this.client.send<string[]>("GET", "/wda/alert/buttons").catch(absent));
    return { dialog: { type: "system", message, buttons }, dialogButtons: placed };
  }
}
