// Runs the checks of `doctor --live` again, with a recording in place of the device's tools.
import { readFileSync } from "node:fs";
import sharp from "sharp";
import { vi } from "vitest";
import { androidTest } from "../../executors/android/live.js";
import { createBridge } from "../../executors/desktop/bridge.js";
import { calculatorTest } from "../../executors/desktop/live.js";
import { macos } from "../../executors/desktop/systems/macos/index.js";
import { iosTest } from "../../executors/ios/live.js";
import { runChecks } from "../../executors/shared/doctor.js";
import type { RecordedCall, Recording } from "../../executors/shared/live/recording.js";
import { interceptor } from "../../executors/shared/live/tool-calls.js";
import { W3cError } from "../../executors/shared/w3c/client.js";
import { browserTest } from "../../executors/webdriver/live.js";
import { serveTools } from "./mobile/tools.js";

/** The recording answers for it, so nothing connects to it. */
const RECORDED_DRIVER = "http://127.0.0.1:1";

/** The requests that change what later ones are answered with. */
const INPUT =
  /shell (input|am|settings (put|delete)|cmd uimode night \w+)|^ui (?!describe|--help)|simctl (launch|terminate|ui \S+ \S+ \S+)|^(POST|DELETE) (?!\S+\/(state|execute|frame|window))|^act |"(press_key|launch_app)"/;

/** A screen is read as often as time allows, so a reading gets the next answer before the next input, else the last. */
function answerer(calls: RecordedCall[]) {
  const used = new Set<RecordedCall>();
  let lastInput = -1;
  return (tool: string, request: string) => {
    const plain = (text: string) => text.replace(/proofwalk-\w+/g, "FILE");
    const matches = (call: RecordedCall) => call.tool === tool && plain(call.request) === plain(request);
    if (INPUT.test(request)) {
      lastInput = calls.findIndex((call, index) => index > lastInput && matches(call));
      return calls[lastInput];
    }
    const nextInput = calls.findIndex((call, index) => index > lastInput && INPUT.test(call.request));
    const known = calls.slice(0, nextInput < 0 ? undefined : nextInput);
    const call =
      known.find((each, index) => index > lastInput && matches(each) && !used.has(each)) ?? known.findLast(matches);
    used.add(call);
    return call;
  };
}

/** A picture is drawn again at its size, with a dot so that it does not count as blank. */
async function withPictures(value) {
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return Promise.all(value.map(withPictures));
  if (value.picture) {
    const dot = { create: { width: 2, height: 2, channels: 3, background: "#000" } } as const;
    const blank = sharp({ create: { ...value.picture, channels: 3, background: "#eee" } });
    const png = await blank
      .composite([{ input: dot }])
      .png({ compressionLevel: 1 })
      .toBuffer();
    return value.base64 ? png.toString("base64") : png;
  }
  return Object.fromEntries(
    await Promise.all(Object.entries(value).map(async ([key, each]) => [key, await withPictures(each)])),
  );
}

function testOf({ target, calls, name }: Recording) {
  if (target.kind === "android") return androidTest(target.serial);
  if (target.kind === "desktop") return calculatorTest(macos, createBridge, target.app);
  if (target.kind === "webdriver") return { ...browserTest(RECORDED_DRIVER, ""), name };
  if (target.kind !== "ios") throw new Error(`A recording of ${target.kind} cannot be replayed.`);
  const test = iosTest(target.device);
  const driver = calls.some(({ tool }) => tool === "webdriver")
    ? { wdaUrl: RECORDED_DRIVER }
    : ({ driver: "idb" } as const);
  return { ...test, open: (_, options) => test.open(target, { ...options, ...driver }) };
}

/** Gives the results as they were recorded, and as the code of today finds them. */
export async function replayRecording(path: string) {
  const recording: Recording = JSON.parse(readFileSync(path, "utf8"));
  if (recording.schema_version !== 1) throw new Error(`${path} has version ${recording.schema_version}, not 1.`);
  if (recording.calls.some(({ reply }) => JSON.stringify(reply ?? "").includes("webSocketUrl")))
    throw new Error("A session with BiDi cannot be replayed: its socket is not recorded.");
  const answer = answerer(recording.calls);
  const replay = async (tool: string, request: string) => {
    const call = answer(tool, request);
    if (!call) throw new Error(`The recording has no answer to: ${tool} ${request.slice(0, 200)}`);
    if (call.error) throw new W3cError(call.error.code, call.error.message);
    return withPictures(call.reply);
  };
  // These only have to be found on PATH. The process ids in a recording are those of another machine.
  const tools = await serveTools({ adb: () => ({}), xcrun: () => ({}), idb: () => ({}) });
  const kill = recording.target.kind === "desktop" ? vi.spyOn(process, "kill").mockReturnValue(true) : undefined;
  try {
    const replayed = await tools.within(() => interceptor.run(replay, () => runChecks(testOf(recording) as never)));
    const brief = (results) => results.map(({ name, status }) => `${status} ${name}`);
    return { recorded: brief(recording.results), replayed: brief(replayed), details: replayed };
  } finally {
    kill?.mockRestore();
    await tools.close();
  }
}
