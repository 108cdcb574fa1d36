import { z } from "zod";
import type { Point } from "./geometry.js";

/** An element by what it is, so that it is found again in another process or after a rebuild. */
export const elementDescriptionSchema = z.strictObject({
  role: z.string().optional(),
  name: z.string().optional(),
  testId: z.string().optional(),
  id: z.string().optional(),
  description: z.string().optional(),
  /** Text of the row, card or section around it, to tell it from its look-alikes. */
  within: z.string().optional(),
  /** Its place, from 0, among those that match everything else, and how many they were. */
  nth: z.int().min(0).optional(),
  of: z.int().min(1).optional(),
});
export type ElementDescription = z.infer<typeof elementDescriptionSchema>;

const pointSchema = z.strictObject({ x: z.number(), y: z.number() });

/** A string is a ref, mark, label, `role:label`, `id:`, `css:`, `xpath:` or point, as on the command line. */
export const locatorSchema = z.union([
  z.string().min(1),
  z.strictObject({ handle: z.string() }),
  pointSchema,
  elementDescriptionSchema,
]);
export type Locator = z.infer<typeof locatorSchema>;

const target = locatorSchema;
const seconds = z.number().min(0).max(3600);
const modifiers = z.array(z.enum(["Alt", "Control", "Meta", "Shift"])).optional();
/** Lets a touch start outside the safe area. */
const edge = z.boolean().optional();
/** The step is skipped where its element or dialog is not there, is disabled, or does not take the value. */
const optional = z.boolean().optional();

const verb = <V extends string, S extends z.ZodRawShape>(name: V, shape: S) =>
  z.strictObject({ verb: z.literal(name), ...shape, optional });

export const ELEMENT_STATES = [
  "enabled",
  "disabled",
  "checked",
  "unchecked",
  "selected",
  "unselected",
  "expanded",
  "collapsed",
  "valid",
  "invalid",
  "focused",
  "readonly",
  "in-view",
] as const;
export type ElementState = (typeof ELEMENT_STATES)[number];

/** A 500, a 403, a connection that is lost, a wait, or no fault. */
export const NETWORK_MODES = ["fail", "refuse", "drop", "slow", "normal"] as const;

export const OPERATORS = ["=", "!=", "<", "<=", ">", ">="] as const;
export type Operator = (typeof OPERATORS)[number];
/** `value` is a text, so that it can name a kept value. */
const comparison = { target, is: z.enum(OPERATORS), value: z.string().min(1), seconds: seconds.optional() };

export const actionSchema = z.discriminatedUnion("verb", [
  verb("press", {
    target,
    button: z.enum(["left", "right", "middle"]).optional(),
    count: z.int().min(1).max(3).optional(),
    holdMs: z.number().min(0).max(30_000).optional(),
    modifiers,
    edge,
  }),
  verb("cursorclick", { target }),
  /** Replaces a field's text, picks an option, moves a slider, or sets a checkbox to `true` or `false`. */
  verb("set", { target, value: z.string() }),
  /** Adds text at the caret: of `target`, else of whatever has the focus. */
  verb("type", { text: z.string(), target: target.optional() }),
  /** One chord in the DOM's key names, such as `Enter` or `Control+A`. */
  verb("key", { keys: z.string().min(1), target: target.optional(), times: z.int().min(1).max(200).optional() }),
  verb("hover", { target }),
  verb("drag", { target, to: target, via: z.array(pointSchema).optional(), edge }),
  /** `direction` is the way the finger moves. */
  verb("swipe", {
    direction: z.enum(["up", "down", "left", "right"]),
    target: target.optional(),
    distance: z.number().positive().optional(),
    edge,
  }),
  /** Scrolls `target`, or the scroller around it. A positive `dy` shows what is further down. */
  verb("scroll", { dx: z.number(), dy: z.number(), target: target.optional(), until: target.optional() }),
  verb("reveal", { target }),
  verb("upload", { files: z.array(z.string()).min(1), target: target.optional() }),
  verb("dialog", { answer: z.enum(["accept", "dismiss"]), text: z.string().optional() }),
  verb("open", { url: z.string().min(1) }),
  verb("back", {}),
  verb("forward", {}),
  verb("reload", {}),
  /** Goes back to how the target was when it was opened: a new browser context, or a relaunched app. */
  verb("restart", {}),
  verb("viewport", { width: z.int().min(100).max(10_000), height: z.int().min(100).max(10_000) }),
  verb("appearance", { mode: z.enum(["light", "dark"]) }),
  verb("orientation", { orientation: z.enum(["portrait", "landscape"]) }),
  /** A percentage such as `200%`, or one of the platform's named sizes. */
  verb("textsize", { size: z.string().min(1) }),
  verb("permission", { name: z.string().min(1), state: z.enum(["grant", "revoke", "reset"]) }),
  verb("location", { latitude: z.number().min(-90).max(90), longitude: z.number().min(-180).max(180) }),
  /** `zone` is an IANA name, such as `America/Los_Angeles`. */
  verb("timezone", { zone: z.string().min(1) }),
  /** From now on, the requests of the page's scripts whose address or body has `containing` meet this fault. */
  verb("network", { mode: z.enum(NETWORK_MODES), containing: z.string().optional() }),
  /** Changes the page's text nodes as a browser's translator does, until the next page is loaded. */
  verb("translate", {}),
  /** A null value removes the key. */
  verb("state", { area: z.enum(["cookie", "local", "session", "app"]), key: z.string(), value: z.string().nullable() }),
  /** A hardware button, such as `home`. */
  verb("button", { name: z.string().min(1) }),
  verb("push", { payload: z.string() }),
  verb("app", { op: z.enum(["install", "launch", "terminate"]), id: z.string().optional() }),
  verb("menu", { path: z.array(z.string()).min(1) }),
  /** `which` is a title or a place from 1; without it, the present window or tab. */
  verb("window", { op: z.enum(["switch", "raise", "minimize", "close"]), which: z.string().optional() }),
  /** A driver's own command. `actions` sends raw W3C actions. */
  verb("native", { command: z.string().min(1), args: z.unknown().optional() }),
  /** Ends on the first enabled match of `any`, and fails at once on a match of `fail`. */
  verb("wait", { any: z.array(target), fail: z.array(target).optional(), seconds: seconds.optional() }),
  verb("gone", { target, seconds: seconds.optional() }),
  verb("expect", {
    target,
    state: z.enum(["visible", "absent", "text"]),
    text: z.string().optional(),
    /** It must not read `text`. */
    not: z.boolean().optional(),
    seconds: seconds.optional(),
  }),
  verb("expect-state", { target, state: z.enum(ELEMENT_STATES), seconds: seconds.optional() }),
  /** Compares how many elements match. */
  verb("expect-count", comparison),
  /** Compares the number that an element shows. */
  verb("expect-number", comparison),
  /** Each is shown, and comes before the next in reading order. */
  verb("expect-order", { targets: z.array(target).min(2), seconds: seconds.optional() }),
  verb("expect-url", { text: z.string().min(1), not: z.boolean().optional(), seconds: seconds.optional() }),
  /** Presses a form's button, and judges what the app made of the form. */
  verb("expect-form", { target, result: z.enum(["accepted", "refused"]), seconds: seconds.optional() }),
  /** Keeps what an element reads, or how many match, as `{{@name}}` for later steps. */
  verb("keep", { name: z.string().regex(/^(?!today$)[A-Za-z]\w*$/), target, count: z.boolean().optional() }),
  verb("pause", { seconds }),
]);

export type Action = z.infer<typeof actionSchema>;
export type Verb = Action["verb"];
export type ActionOf<V extends Verb> = Extract<Action, { verb: V }>;

/** A step that states the right behaviour. */
export type AssertionStep = ActionOf<Extract<Verb, `expect${string}`>>;
export const isAssertion = (action: Action): action is AssertionStep => action.verb.startsWith("expect");

/** A step that sends no input. */
export type LookingStep =
  Exclude<AssertionStep, { verb: "expect-form" }> | ActionOf<"wait" | "gone" | "pause" | "keep">;
export const onlyLooks = (action: Action): action is LookingStep =>
  isAssertion(action) ? action.verb !== "expect-form" : ["wait", "gone", "pause", "keep"].includes(action.verb);

/**
 * What a locator came to. With a handle alone the executor picks a point on that element; with both it uses the
 * point, which is on the element; with a point alone there is no element.
 */
export type Spot = { handle: string; point?: Point } | { handle?: undefined; point: Point };

type WithSpots<A> = { [K in keyof A as Exclude<K, "until">]: K extends "target" | "to" ? Spot : A[K] };
type Exact<A> = A extends unknown ? WithSpots<A> : never;

/** What an executor is asked to do. Waiting and searching are done above it, the same way for all. */
export type ExactAction = Exact<Exclude<Action, LookingStep | AssertionStep>>;
export type ExactVerb = ExactAction["verb"];
export type ExactOf<V extends ExactVerb> = Extract<ExactAction, { verb: V }>;
