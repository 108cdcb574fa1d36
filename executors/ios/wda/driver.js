import { ProofwalkError } from "../../../src/core/errors.js";
import { area } from "../../../src/core/geometry.js";
import { within } from "../../shared/native/element.js";
import { parseXcuitest } from "../../shared/native/xcuitest.js";
import { pngIn } from "../../shared/touch/picture.js";
import { pick } from "../../shared/touch/undelivered.js";
import { ignoring, W3cError } from "../../shared/w3c/client.js";
import { focusedBox, post, wdaHands } from "./hands.js";
const SPRINGBOARD = "com.apple.springboard";
/** XCUIApplicationState. */
const STATE = { notRunning: 1, foreground: 4 };
const BUTTONS = { home: "home", "volume-up": "volumeUp", "volume-down": "volumeDown", lock: "lock" };
/** An app with an endless animation is never idle, and the default would wait 10 s for that at every step. */
const SETTINGS = {
    waitForIdleTimeout: 2,
    animationCoolOffTimeout: 1,
    snapshotMaxDepth: 60,
    respectSystemAlerts: false,
};
const SAME_AS = {
    Contrast: "low-contrast",
    HitRegion: "small-target",
    SufficientElementDescription: "unnamed-control",
};
const optional = ignoring("unknown command", "unknown error");
const modalIn = (tree) => within(tree?.elements ?? []).findLast((each) => each.modal && !each.unseen);
export class WdaDriver {
    client;
    stop;
    name = "WebDriverAgent";
    hands;
    bundle;
    /** `stop` ends the WebDriverAgent, if it is ours. */
    constructor(client, stop) {
        this.client = client;
        this.stop = stop;
        this.hands = wdaHands(client);
    }
    /** Starts a session that neither restarts the app nor ends it afterwards. */
    async connect(bundleId) {
        await this.client.open({ bundleId, forceAppLaunch: false, shouldTerminateApp: false }, 120_000);
        await this.client.send("POST", "/appium/settings", { settings: SETTINGS }).catch(optional);
        this.bundle = bundleId;
        return this;
    }
    async frontApp() {
        const { bundleId } = await this.client.server("GET", "/wda/activeAppInfo");
        return bundleId === SPRINGBOARD ? undefined : bundleId;
    }
    async attach(bundle) {
        if (bundle !== this.bundle)
            await this.connect(bundle);
    }
    async look(bundle) {
        const { source, problem } = await this.source();
        const parsed = parseXcuitest(source);
        const tree = area(parsed.frame) > 0 ? parsed : undefined;
        const seen = { source, frame: tree?.frame, pid: tree?.owner.pid };
        // Asked after the tree, so that a tree is never taken for the app's when the app has just left.
        const state = bundle ? await this.client.send("POST", "/wda/apps/state", { bundleId: bundle }) : 0;
        if (state <= STATE.notRunning)
            return { source, place: "gone" };
        if (state !== STATE.foreground)
            return { source, frame: seen.frame, place: "behind", other: await this.frontApp() };
        if (!tree)
            return { ...seen, place: "front", problem };
        const typing = tree.keyboard || within(tree.elements).some((each) => each.editable);
        const focus = typing ? await focusedBox(this.client).catch(optional) : undefined;
        return { ...seen, place: "front", tree, focus, ...(await this.systemAlert(tree)) };
    }
    async screenshot() {
        const png = pngIn(Buffer.from(await this.client.server("GET", "/screenshot"), "base64"));
        if (png)
            return png;
        throw new ProofwalkError("WebDriverAgent's screenshot is not a PNG. Set its screenshotQuality to 0 or 3.");
    }
    async turn() {
        const { z } = await this.client.send("GET", "/rotation");
        return [90, 180, 270].find((turn) => turn === z) ?? 0;
    }
    async statusBar() {
        const screen = await this.client.server("GET", "/wda/screen").catch(optional);
        // In landscape the two sides may come swapped.
        return screen?.statusBarSize && Math.min(screen.statusBarSize.width, screen.statusBarSize.height);
    }
    /** An app that does not follow is an error to WebDriverAgent; the caller sees that for itself. */
    async rotate(orientation) {
        await this.client
            .send("POST", "/orientation", { orientation: orientation.toUpperCase() })
            .catch(ignoring("unknown error"));
    }
    button(name) {
        const button = pick(BUTTONS, name, "button");
        return button === "lock" ? post(this.client, "/wda/lock") : post(this.client, "/wda/pressButton", { name: button });
    }
    async audit() {
        const issues = await this.client.send("POST", "/wda/performAccessibilityAudit", {}, 180_000);
        return issues.map(({ auditType, compactDescription, detailedDescription, elementAttributes }) => {
            const rule = auditType.replace(/^XCUIAccessibilityAuditType/, "");
            const said = { help: compactDescription, detail: detailedDescription, box: elementAttributes?.rect };
            return {
                tool: "Apple's audit",
                rule,
                severity: SAME_AS[rule] ? "medium" : "low",
                sameAs: SAME_AS[rule],
                ...said,
            };
        });
    }
    async close() {
        await this.client.close();
        await this.stop?.();
    }
    async source(renew = true) {
        try {
            return { source: await this.client.send("GET", "/source") };
        }
        catch (error) {
            if (!(error instanceof W3cError) || error.code === "unreachable")
                throw error;
            if (error.code !== "invalid session id" || !renew)
                return { source: "", problem: error.message };
            // It keeps one session, and another client has taken it. One with a bundle id would launch an app that has died.
            await this.connect();
            return this.source(false);
        }
    }
    /** An alert that is not in the app's own tree is the system's. */
    async systemAlert(tree) {
        const absent = ignoring("no such alert", "stale element reference", "unknown error");
        const message = await this.client.send("GET", "/alert/text").catch(absent);
        if (typeof message !== "string")
            return {};
        const own = modalIn(tree);
        if (own && within([own]).some(({ name }) => name !== "" && message.startsWith(name)))
            return {};
        // Outside the session, the source is that of whatever is on top.
        const alert = modalIn(parseXcuitest((await this.client.server("GET", "/source").catch(absent)) ?? ""));
        const placed = alert && within(alert.children).filter((each) => each.role === "button");
        const buttons = placed?.map(({ name }) => name) ?? (await this.client.send("GET", "/wda/alert/buttons").catch(absent));
        return { dialog: { type: "system", message, buttons }, dialogButtons: placed };
    }
}
