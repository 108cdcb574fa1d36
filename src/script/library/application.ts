// The app as a whole, the device, and pictures of them.
import { boxOf, intersect } from "../../core/geometry.js";
import { caseName, double, instance, int, text } from "../run/expect.js";
import { same } from "../run/operators.js";
import type { Args } from "../run/runtime.js";
import { trap } from "../run/stops.js";
import { Case, Dictionary, Struct, struct, Thing, type Value } from "../run/values.js";
import { Application, type Element } from "../xcui/query.js";
import type { Stage } from "../xcui/stage.js";
import { define } from "./define.js";

const capabilitiesOf = (stage: Stage) => stage.host.driver.executor.capabilities;

/** The first app that a script launches is the target, whatever the script calls it. */
const isTarget = ({ id }: Application, { app }: Stage): boolean => !id || !app.id || id === app.id;

async function launch(self: Application, stage: Stage, afresh: boolean): Promise<void> {
  const { app, host } = stage;
  const { verbs, surface } = capabilitiesOf(stage);
  if (!isTarget(self, stage)) return stage.act({ verb: "app", op: "launch", id: self.id });
  const unnamed = surface === "mobile" && !app.id && self.id && !host.driver.executor.info.target.includes("/");
  app.id ??= self.id ?? "the target";
  const { ended } = app;
  app.ended = false;
  if (unnamed) return stage.act({ verb: "app", op: "launch", id: self.id });
  if (ended || (afresh && app.touched)) await stage.act({ verb: "restart" });
  else if (!afresh && verbs.includes("app")) await stage.act({ verb: "app", op: "launch" });
  else await stage.look();
  app.touched &&= !afresh;
}

async function terminate(self: Application, stage: Stage): Promise<void> {
  if (!isTarget(self, stage)) return stage.act({ verb: "app", op: "terminate", id: self.id });
  if (stage.app.ended) return;
  // A page cannot be ended. It is left alone until the next launch loads it afresh.
  if (capabilitiesOf(stage).verbs.includes("app")) await stage.act({ verb: "app", op: "terminate" });
  stage.app.ended = true;
}

export async function stateOf(self: Application, stage: Stage): Promise<Case> {
  if (!isTarget(self, stage)) return trap("only the state of the app under test is known");
  const { presence } = stage.app.ended ? { presence: "exited" } : await stage.host.driver.observe();
  const states: Record<string, string> = {
    running: "runningForeground",
    background: "runningBackground",
    frozen: "unknown",
  };
  return new Case(states[presence] ?? "notRunning");
}

async function screenshot(stage: Stage, element?: Element): Promise<Value> {
  const box = element && !(element instanceof Application) ? (await element.resolve(stage)).node.box : undefined;
  const whole = !box || capabilitiesOf(stage).fullCapture;
  const clip = whole
    ? box
    : (intersect(box, boxOf((await stage.host.driver.latest()).viewport)) ?? trap(`${element} is off the screen`));
  return struct("XCUIScreenshot", { picture: BigInt(await stage.picture(clip)) });
}

const openUrl = (url: Value | undefined, stage: Stage): Promise<void> =>
  stage.act({ verb: "open", url: text(instance(url, Struct, "URL").fields.get("absoluteString")) });

const keep =
  (name: string) =>
  (self: Thing, [value = null]: Args) =>
    void self.fields.set(name, value);

const unsent = (name: string) => (self: Thing, args: Args, stage: Stage) => {
  stage.note("warning", `${name} does not reach the app, so it starts as it does by default`);
  keep(name)(self, args);
};

export const application = [
  ...define("", {
    "XCUIApplication(bundleIdentifier?)": (_, [id]) => new Application(id === undefined ? undefined : text(id)),
    "XCTAttachment(screenshot quality?)": (_, [shot = null]) =>
      new Thing("XCTAttachment", new Map([["screenshot", shot]])),
    "XCTAttachment(string)": (_, [string = null]) => new Thing("XCTAttachment", new Map([["string", string]])),
  }),
  ...define<Application>("XCUIApplication", {
    "launch()": (self, _, stage) => launch(self, stage, true),
    "activate()": (self, _, stage) => launch(self, stage, false),
    "terminate()": (self, _, stage) => terminate(self, stage),
    "open(_)": (_, [url], stage) => openUrl(url, stage),
    state: (self, _, stage) => stateOf(self, stage),
    "wait(for timeout)": (self, [state = null, seconds], stage) =>
      stage.until(double(seconds), async () => same(await stateOf(self, stage), state)),
    launchArguments: () => [],
    "launchArguments=": unsent("launchArguments"),
    launchEnvironment: () => new Dictionary([]),
    "launchEnvironment=": unsent("launchEnvironment"),
  }),
  ...define<Element>("XCUIElement", { "screenshot()": (self, _, stage) => screenshot(stage, self) }),
  ...define("XCUIScreen.Type", { main: () => struct("XCUIScreen") }),
  ...define("XCUIScreen", { "screenshot()": (_self, _, stage) => screenshot(stage) }),
  ...define<Thing>("XCTAttachment", { name: () => null, "name=": keep("name"), "lifetime=": keep("lifetime") }),
  ...["", "XCTestCase", "XCTActivity"].flatMap((type) =>
    define(type, {
      "add(_)": (_, [attachment], stage) => {
        const { fields } = instance(attachment, Thing, "XCTAttachment");
        const [name = null, shot] = [fields.get("name"), fields.get("screenshot")];
        if (shot === undefined) return stage.note("print", text(fields.get("string")));
        const picture = stage.pictures[int(instance(shot, Struct, "XCUIScreenshot").fields.get("picture"))];
        if (picture && name !== null) picture.name = text(name);
      },
    }),
  ),
  ...define("XCUIDevice.Type", { shared: () => struct("XCUIDevice") }),
  ...define("XCUISystem", { "open(_)": (_, [url], stage) => openUrl(url, stage) }),
  ...define("XCUIDevice", {
    system: () => struct("XCUISystem"),
    "press(_)": (_, [button], stage) => stage.act({ verb: "button", name: caseName(button) }),
    "appearance=": (_, [mode], stage) =>
      stage.act({ verb: "appearance", mode: caseName(mode) === "dark" ? "dark" : "light" }),
    "orientation=": async (_, [way], stage) => {
      const orientation = caseName(way).startsWith("landscape") ? "landscape" : "portrait";
      if (capabilitiesOf(stage).verbs.includes("orientation")) return stage.act({ verb: "orientation", orientation });
      stage.note("warning", `this target cannot be turned to ${orientation}; give it a size with --viewport`);
    },
  }),
];
