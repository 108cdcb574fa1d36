import { z } from "zod";
import { jsonArgument, splitElement } from "../syntax.js";
import { defineVerb } from "../verb.js";
const orientation = defineVerb({
    name: "orientation",
    aliases: ["rotate"],
    group: "device",
    summary: "Turn the device.",
    examples: ["orientation sim:booted landscape"],
    flags: { to: z.enum(["portrait", "landscape"]).describe("Which way up.") },
    positionals: ["to"],
    steps: [{ syntax: "portrait|landscape", read: (to) => ({ to: to.trim() }) }],
    action: ({ to }) => ({ verb: "orientation", orientation: to }),
});
const textsize = defineVerb({
    name: "textsize",
    group: "device",
    summary: "Change the size of text.",
    examples: ["textsize @shop 200%", "textsize sim:booted accessibility-large"],
    flags: { size: z.string().trim().min(1).describe("A percentage, or one of the platform's named sizes.") },
    positionals: ["size"],
    steps: [{ syntax: "SIZE", read: (size) => ({ size }) }],
    action: ({ size }) => ({ verb: "textsize", size }),
});
const button = defineVerb({
    name: "button",
    group: "device",
    summary: "Press a hardware button.",
    examples: ["button sim:booted home"],
    flags: { name: z.string().trim().min(1).describe("Such as home, back, lock or volume-up.") },
    positionals: ["name"],
    steps: [{ syntax: "NAME", read: (name) => ({ name }) }],
    action: ({ name }) => ({ verb: "button", name }),
});
const push = defineVerb({
    name: "push",
    group: "device",
    summary: "Send a push notification to the app.",
    examples: [`push sim:booted/com.example.App '{"aps":{"alert":"Your order is on its way"}}'`],
    flags: { payload: z.string().trim().min(1).describe("JSON, or a file that holds it.") },
    positionals: ["payload"],
    steps: [{ syntax: "JSON|FILE", read: (payload) => ({ payload }) }],
    action({ payload }) {
        if (payload.startsWith("{"))
            jsonArgument(payload, "push: the payload");
        return { verb: "push", payload };
    },
});
const appInstall = defineVerb({
    name: "app install",
    group: "device",
    summary: "Install an app on a simulator or device.",
    examples: ["app install sim:booted build/Example.app", "app install android:emulator-5554 app-debug.apk"],
    flags: { file: z.string().trim().min(1).describe("An .app, .ipa or .apk.") },
    positionals: ["file"],
    steps: [{ words: ["install"], syntax: "FILE", read: (file) => ({ file }) }],
    action: ({ file }) => ({ verb: "app", op: "install", id: file }),
});
const lifecycle = (op, summary) => defineVerb({
    name: `app ${op}`,
    group: "device",
    summary,
    examples: [`app ${op} sim:booted com.example.App`],
    flags: { id: z.string().min(1).optional().describe("Its bundle id or package. By default the target's own.") },
    positionals: ["id"],
    steps: [{ words: [op], syntax: "[ID]", read: (id) => ({ id: id.trim() || undefined }) }],
    action: ({ id }) => ({ verb: "app", op, id }),
});
const native = defineVerb({
    name: "native",
    group: "device",
    summary: "Run one of a WebDriver's own commands, or send raw W3C actions.",
    examples: [
        `native @appium 'mobile: pinch' '{"scale":2,"velocity":1}'`,
        `native @grid actions '[{"type":"key","id":"k","actions":[{"type":"keyDown","value":"a"}]}]'`,
    ],
    flags: {
        command: z.string().min(1).describe("The command, or actions."),
        args: z.string().optional().describe("Its arguments, as JSON."),
    },
    positionals: ["command", "args"],
    steps: [
        {
            syntax: "COMMAND[=JSON]",
            read(text) {
                const [command, args] = splitElement(text, "=");
                return { command, args };
            },
        },
        { words: ["actions"], syntax: "JSON", read: (args) => ({ command: "actions", args }) },
    ],
    action: ({ command, args }) => ({
        verb: "native",
        command,
        args: args === undefined ? undefined : jsonArgument(args, "native: the arguments"),
    }),
});
export const deviceVerbs = [
    appInstall,
    lifecycle("launch", "Start an app, or bring it to the front."),
    lifecycle("terminate", "End an app."),
    push,
    orientation,
    textsize,
    button,
    native,
];
