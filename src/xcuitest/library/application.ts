// The app as a whole, the device, and pictures of them.
import { boxOf, intersect } from "../../core/geometry.js";
import { trap } from "../run/errors.js";
import { caseName, double, instance, int, text } from "../run/expect.js";
import { same } from "../run/operators.js";
import type { Args } from "../run/runtime.js";
import { Dictionary, EnumCase, Instance, type MaybeValue, Struct, struct, type Value } from "../run/values.js";
import { Application, type Element } from "../xcui/query.js";
import type { TestContext } from "../xcui/test-context.js";
import { define } from "./define.js";

/** The first app that a script launches is the target, whatever the script calls it. */
const isTarget = ({ id }: Application, { app }: TestContext): boolean => !id || !app.id || id === app.id;

async function launch(self: Application, context: TestContext, afresh: boolean): Promise<void> {
  const { app, host } = context;
  const { capabilities, info } = host.driver.executor;
  if (!isTarget(self, context)) return context.act({ verb: "app", op: "launch", id: self.id });
  const unnamed = capabilities.surface === "mobile" && !app.id && self.id && !info.target.includes("/");
  app.id ??= self.id ?? "the target";
  const { ended } = app;
  app.ended = false;
  if (unnamed) return context.act({ verb: "app", op: "launch", id: self.id });
  if (ended || (afresh && app.touched)) await context.act({ verb: "restart" });
  else if (!afresh && context.supports("app")) await context.act({ verb: "app", op: "launch" });
  else await context.readScreen();
  app.touched &&= !afresh;
}

async function terminate(self: Application, context: TestContext): Promise<void> {
  if (!isTarget(self, context)) return context.act({ verb: "app", op: "terminate", id: self.id });
  if (context.app.ended) return;
  // A page cannot be ended. It is left alone until the next launch loads it afresh.
  if (context.supports("app")) await context.act({ verb: "app", op: "terminate" });
  context.app.ended = true;
}

export async function stateOf(self: Application, context: TestContext): Promise<EnumCase> {
  if (!isTarget(self, context)) return trap("only the state of the app under test is known");
  const { presence } = context.app.ended ? { presence: "exited" } : await context.host.driver.observe();
  const states: Record<string, string> = {
    running: "runningForeground",
    background: "runningBackground",
    frozen: "unknown",
  };
  return new EnumCase(states[presence] ?? "notRunning");
}

async function screenshot(context: TestContext, element?: Element): Promise<Value> {
  const box = element && !(element instanceof Application) ? (await element.resolve(context)).node.box : undefined;
  const whole = !box || context.host.driver.executor.capabilities.fullCapture;
  const clip = whole
    ? box
    : (intersect(box, boxOf((await context.host.driver.latest()).viewport)) ?? trap(`${element} is off the screen`));
  return struct("XCUIScreenshot", { picture: BigInt(await context.picture(clip)) });
}

const openUrl = (url: MaybeValue, context: TestContext): Promise<void> =>
  context.act({ verb: "open", url: text(instance(url, Struct, "URL").fields.get("absoluteString")) });

const keep =
  (name: string) =>
  (self: Instance, [value = null]: Args) =>
    void self.fields.set(name, value);

const unsent = (name: string) => (self: Instance, args: Args, context: TestContext) => {
  context.note("warning", `${name} does not reach the app, so it starts as it does by default`);
  keep(name)(self, args);
};

export const application = [
  ...define("", {
    "XCUIApplication(bundleIdentifier?)": (_, [id]) => new Application(id === undefined ? undefined : text(id)),
    "XCTAttachment(screenshot quality?)": (_, [shot = null]) =>
      new Instance("XCTAttachment", new Map([["screenshot", shot]])),
    "XCTAttachment(string)": (_, [string = null]) => new Instance("XCTAttachment", new Map([["string", string]])),
  }),
  ...define<Application>("XCUIApplication", {
    "launch()": (self, _, context) => launch(self, context, true),
    "activate()": (self, _, context) => launch(self, context, false),
    "terminate()": (self, _, context) => terminate(self, context),
    "open(_)": (_, [url], context) => openUrl(url, context),
    state: (self, _, context) => stateOf(self, context),
    "wait(for timeout)": (self, [state = null, seconds], context) =>
      context.until(double(seconds), async () => same(await stateOf(self, context), state)),
    launchArguments: () => [],
    "launchArguments=": unsent("launchArguments"),
    launchEnvironment: () => new Dictionary([]),
    "launchEnvironment=": unsent("launchEnvironment"),
  }),
  ...define<Element>("XCUIElement", { "screenshot()": (self, _, context) => screenshot(context, self) }),
  ...define("XCUIScreen.Type", { main: () => struct("XCUIScreen") }),
  ...define("XCUIScreen", { "screenshot()": (_self, _, context) => screenshot(context) }),
  ...define<Instance>("XCTAttachment", { name: () => null, "name=": keep("name"), "lifetime=": keep("lifetime") }),
  ...["", "XCTestCase", "XCTActivity"].flatMap((type) =>
    define(type, {
      "add(_)": (_, [attachment], context) => {
        const { fields } = instance(attachment, Instance, "XCTAttachment");
        const [name = null, shot] = [fields.get("name"), fields.get("screenshot")];
        if (shot === undefined) return context.note("print", text(fields.get("string")));
        const picture = context.pictures[int(instance(shot, Struct, "XCUIScreenshot").fields.get("picture"))];
        if (picture && name !== null) picture.name = text(name);
      },
    }),
  ),
  ...define("XCUIDevice.Type", { shared: () => struct("XCUIDevice") }),
  ...define("XCUISystem", { "open(_)": (_, [url], context) => openUrl(url, context) }),
  ...define("XCUIDevice", {
    system: () => struct("XCUISystem"),
    "press(_)": (_, [button], context) => context.act({ verb: "button", name: caseName(button) }),
    "appearance=": (_, [mode], context) =>
      context.act({ verb: "appearance", mode: caseName(mode) === "dark" ? "dark" : "light" }),
    "orientation=": async (_, [way], context) => {
      const orientation = caseName(way).startsWith("landscape") ? "landscape" : "portrait";
      if (context.supports("orientation")) return context.act({ verb: "orientation", orientation });
      context.note("warning", `this target cannot be turned to ${orientation}; give it a size with --viewport`);
    },
  }),
];
