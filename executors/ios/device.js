import { quote } from "../../src/core/text.js";
import { appCommands, outliving, requireApp } from "../shared/touch/app-commands.js";
import { turnTo } from "../shared/touch/conditions.js";
import { isLandscape, pixelsOf, turnClockwise } from "../shared/touch/picture.js";
import { fullScreenScale, insetsOf, screenFrom } from "./display.js";
const ENDED_BY_US = { presence: "exited", presenceDetail: "It was terminated." };
/** An iPhone or iPad: one of the two screen drivers, and the lifecycle of the app under test. */
export class IosDevice {
    parts;
    app;
    hands;
    commands;
    queries;
    audit;
    lifecycle;
    /** What puts the device's settings back. */
    undo = [];
    layout;
    life = { since: Date.now() };
    constructor(parts) {
        this.parts = parts;
        const { driver } = parts;
        this.hands = driver.hands;
        this.audit = driver.audit?.bind(driver);
        this.lifecycle = parts.lifecycle(() => requireApp(this));
        this.queries = this.lifecycle.queries;
        const { permission } = this.lifecycle.commands;
        this.commands = {
            ...this.lifecycle.commands,
            ...appCommands(this),
            orientation: ({ orientation }) => turnTo(orientation, this, () => driver.rotate(orientation)),
            button: async ({ name }) => void (await driver.button(name)),
            ...(permission && { permission: (action) => outliving(this, () => permission(action)) }),
        };
    }
    get info() {
        const { udid, environment, driver } = this.parts;
        return {
            target: `sim:${udid}${this.app ? `/${this.app}` : ""}`,
            environment: { ...environment, driver: driver.name },
        };
    }
    async launch(bundle) {
        const own = bundle === (this.app ?? bundle);
        const since = Date.now();
        await this.lifecycle.launch(bundle, own ? this.parts.launchArguments : []);
        if (!own)
            return;
        this.app = bundle;
        this.life = { since };
        await this.parts.driver.attach(bundle);
    }
    async terminate(bundle) {
        await this.lifecycle.terminate(bundle);
        if (bundle === this.app)
            this.life.death = Promise.resolve(ENDED_BY_US);
    }
    install(path) {
        return this.lifecycle.install(path);
    }
    async isAlive() {
        return (await this.parts.driver.look(this.app)).place !== "gone";
    }
    async read() {
        const look = await this.parts.driver.look(this.app);
        const { screen, insets } = await this.layoutFor(look);
        const { tree, source, problem, focus, dialog, dialogButtons } = look;
        const { width, height } = this.parts.pixels;
        const scale = Math.min(width, height) / Math.min(screen.width, screen.height);
        const appName = tree?.owner.name ?? this.app ?? "Home screen";
        const seen = { appName, viewport: screen, scale, insets, tree, source, problem, focus, dialog, dialogButtons };
        return { ...seen, ...(await this.presenceOf(look)) };
    }
    async screenshot() {
        const { driver } = this.parts;
        const png = await driver.screenshot();
        const viewport = this.layout?.screen ?? (await this.read()).viewport;
        // Whether a landscape picture comes upright depends on what turned the simulator, so each is checked.
        const sideways = isLandscape(viewport) && !isLandscape(pixelsOf(png));
        return sideways ? turnClockwise(png, await driver.turn()) : png;
    }
    async close() {
        for (const step of this.undo)
            await step().catch(() => { });
        await this.parts.driver.close();
    }
    async presenceOf({ place, other, pid }) {
        const bundle = this.app;
        if (!bundle) {
            const presenceDetail = `There is no way to identify the app: none is named, and none is in front. Use sim:${this.parts.udid}/BUNDLE or --bundle.`;
            return { presence: "background", presenceDetail };
        }
        if (place === "gone") {
            this.life.death ??= this.lifecycle.death({ bundle, pid: this.life.pid, since: this.life.since });
            return this.life.death;
        }
        this.life = { pid: pid ?? this.life.pid, since: this.life.death ? Date.now() : this.life.since };
        if (place === "front")
            return { presence: "running" };
        return { presence: "background", presenceDetail: `${other ? quote(other, 80) : "The home screen"} is in front.` };
    }
    /** The screen is the last frame that filled it. */
    async layoutFor({ frame }) {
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
