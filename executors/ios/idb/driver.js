import { ProofwalkError } from "../../../src/core/errors.js";
import { area } from "../../../src/core/geometry.js";
import { findTool, run } from "../../shared/process.js";
import { isLandscape } from "../../shared/touch/picture.js";
import { notDelivered, pick, sent, unsupported } from "../../shared/touch/undelivered.js";
import { xcodeVersion } from "../devices.js";
import { screenFrom, toPortrait } from "../display.js";
import { idbHands, UPGRADE } from "./hands.js";
import { alertIn, parseIdbPoint, parseIdbTree } from "./tree.js";
import { findTurn } from "./turn.js";
const BUTTONS = { home: "HOME", lock: "LOCK", side: "SIDE_BUTTON", siri: "SIRI", "apple-pay": "APPLE_PAY" };
/** From this Xcode on, an idb before 1.5 drops input and reports success. */
const NEEDS_MODERN_IDB = 27;
/** idb has no version option, so its age is told by the commands that it offers. */
export async function checkIdb() {
    if (!findTool("idb"))
        throw new ProofwalkError("idb is not on PATH. Install it with `brew install facebook/fb/idb`.");
    const help = await run("idb", ["ui", "--help"]);
    const modern = !help.ok || /\brotate\b/.test(help.stdout);
    if (!modern && ((await xcodeVersion()) ?? 0) >= NEEDS_MODERN_IDB) {
        throw new ProofwalkError(`This idb is too old for Xcode ${NEEDS_MODERN_IDB}, and would drop input. ${UPGRADE}`);
    }
    return { modern };
}
const isSystem = ({ owner }) => /^(SpringBoard)?$/.test(owner.name?.trim() ?? "");
export class IdbDriver {
    simctl;
    modern;
    name = "idb";
    hands;
    tree;
    screen = { width: 0, height: 0 };
    /** Touch points to a point of the interface. Under 1 on the phones that shrink their picture. */
    touchScale = 1;
    turned;
    /** The app's label, by which it is known where a tree has no process ids. */
    label;
    constructor(simctl, modern) {
        this.simctl = simctl;
        this.modern = modern;
        this.hands = idbHands({ ui: this.ui, place: (point) => this.place(point), modern, simctl });
    }
    /** Throws if idb cannot reach the simulator at all. An empty tree is no such failure. */
    async connect() {
        let result = await this.describe();
        if (!result.ok)
            result = await this.describe();
        if (result.ok || /No translation object/.test(result.stderr))
            return this;
        throw new ProofwalkError(`idb cannot read the simulator: ${result.problem.replace(/\.$/, "")}. Run \`idb kill\` and try again.`);
    }
    async frontApp() {
        const tree = parseIdbTree((await this.describe()).stdout);
        if (!tree || isSystem(tree))
            return undefined;
        for (const [bundle, pid] of await this.simctl.runningApps()) {
            if (tree.owner.pid ? tree.owner.pid === pid : (await this.simctl.appInfo(bundle)).name === tree.owner.name)
                return bundle;
        }
        return undefined;
    }
    async attach() {
        this.label = undefined;
        this.turned = undefined;
    }
    async look(bundle) {
        const result = await this.describe();
        const pid = (await this.simctl.runningApps()).get(bundle ?? "");
        const parsed = parseIdbTree(result.stdout);
        const tree = parsed && area(parsed.frame) > 0 ? parsed : undefined;
        const seen = { source: result.stdout, frame: tree?.frame, pid };
        if (tree?.elements.length)
            this.tree = tree;
        if (pid === undefined)
            return { ...seen, place: "gone" };
        if (!tree)
            return {
                ...seen,
                place: "front",
                problem: result.problem || "idb gave an app with no size, so it is not known which is in front",
            };
        if (!isSystem(tree))
            this.label ??= tree.owner.name;
        if (tree.owner.pid ? tree.owner.pid === pid : !isSystem(tree) && tree.owner.name === this.label)
            return { ...seen, place: "front", tree };
        const alert = isSystem(tree) ? alertIn(tree) : undefined;
        if (!alert)
            return { ...seen, place: "behind", other: isSystem(tree) ? undefined : tree.owner.name };
        const dialog = { type: "system", message: alert.message, buttons: alert.buttons.map(({ name }) => name) };
        return { ...seen, place: "front", dialog, dialogButtons: alert.buttons };
    }
    screenshot() {
        return this.simctl.screenshot();
    }
    fit(screen, pixels) {
        if (isLandscape(screen) !== isLandscape(this.screen))
            this.turned = undefined;
        this.screen = screen;
        const hardware = screenFrom(pixels);
        this.touchScale = Math.min(1, Math.max(hardware.width, hardware.height) / Math.max(screen.width, screen.height));
    }
    async turn() {
        const hitTest = async (point) => parseIdbPoint((await this.ui("describe-point", whole(point))).stdout);
        this.turned ??= await findTurn(this.screen, this.tree, hitTest);
        if (this.turned !== undefined)
            return this.turned;
        throw notDelivered("idb cannot tell which way this landscape screen is turned.", "Use --driver wda, or portrait.");
    }
    async rotate(orientation) {
        if (!this.modern)
            throw unsupported(`This idb cannot rotate. Turn the simulator to ${orientation} with Device > Rotate.`, UPGRADE);
        this.turned = undefined;
        sent(await this.ui("rotate", [orientation === "portrait" ? "PORTRAIT" : "LANDSCAPE_LEFT"]), `Turn the simulator to ${orientation} yourself.`);
    }
    async button(name) {
        sent(await this.ui("button", [pick(BUTTONS, name, "button")]));
    }
    async close() { }
    ui = (command, args, timeoutMs) => run("idb", ["ui", command, "--udid", this.simctl.udid, ...args], { timeoutMs });
    describe() {
        return this.ui("describe-all", ["--nested"]);
    }
    async place(point) {
        const { x, y } = toPortrait(point, this.screen, await this.turn());
        return whole({ x: x * this.touchScale, y: y * this.touchScale });
    }
}
const whole = ({ x, y }) => [x, y].map((value) => String(Math.max(0, Math.round(value))));
