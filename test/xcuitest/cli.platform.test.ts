import { readdirSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { describe, expect, test } from "vitest";
import { xcuitestOf } from "../../src/findings/export/xcuitest.js";
import { proofwalk, proofwalkJson } from "../support/cli.js";
import { startSimulator } from "../support/mobile/simulator.js";
import { scratch } from "../support/scratch.js";

const NOTES = resolve("test/xcuitest/samples/NotesTests.swift");
const PAGE = resolve("test/xcuitest/samples/notes.html");
const env = { NOTES_PASSWORD: "tr0ub4dor&3" };

function saved(content: string | Buffer, name = "flow.swift"): string {
  const file = join(scratch(), name);
  writeFileSync(file, content);
  return file;
}

async function expectNotesToPass(args: string[], more = {}) {
  const shots = scratch();
  const reply = await proofwalkJson(["script", NOTES, ...args, "--screenshots", shots], { env: { ...env, ...more } });
  expect(reply.text).toMatch(/^passed: 2 tests passed/);
  expect(reply.exit).toBe(0);
  expect(reply.text).toContain("print: typed {{NOTES_PASSWORD}}");
  expect(JSON.stringify(reply)).not.toContain("tr0ub4dor");
  expect(readdirSync(shots)).toEqual(["01-testFormAndAlert-Filled-in.png"]);
}

describe("one script", () => {
  test("drives a web page", () => expectNotesToPass(["--target", PAGE, "--offline"]));

  test("drives the iOS stand-in", async () => {
    const sim = await startSimulator();
    await expectNotesToPass(["--target", sim.target, "--wda-url", sim.wdaUrl], sim.env).finally(() => sim.close());
  });
});

test("the steps of a walk, exported, run again through script", async () => {
  const page = saved(
    `<!doctype html><title>Orders</title><ul><li>Pears <button onclick="out.textContent='No pears'">Delete</button></li>
    <li>Plums "ripe" <button onclick="out.textContent='No plums'">Delete</button></li></ul>
    <div><h2>Tea</h2><button onclick="cart.textContent='Tea added'">Add</button></div>
    <div><h2>Jam</h2><button onclick="cart.textContent='Jam added'">Add</button></div>
    <label>Code <input type="password" value="old" onchange="code.textContent=value.length+' letters'"></label>
    <label>Size <select><option>Small<option>Large</select></label><label><input type="checkbox"> Gift</label>
    <button onclick="note.textContent='For '+prompt('Who?')">Dedicate</button><p id=out></p><p id=cart></p><p id=code></p><p id=note></p>`,
    "orders.html",
  );
  const steps = [
    ...["press:xpath:(//li/button)[2]", "wait:No plums", "press:xpath:(//div/button)[2]", "wait:Jam added|!Tea added"],
    ...[
      "set:Code={{NOTES_PASSWORD}}",
      "key:Tab",
      "wait:11 letters",
      "set:Size=Large",
      "set:Gift=true",
      "press:Dedicate",
    ],
  ];
  const answer = { verb: "dialog", answer: "accept", text: "Ann" };
  const walked = await proofwalkJson(["act", page, ...steps], { env });
  expect(walked.exit).toBe(0);
  const replay = [...walked.data.steps.map((step) => step.replay), answer, { verb: "wait", any: ["For Ann"] }];
  const { source, unexpressed } = xcuitestOf({ name: "orders", target: page, steps: replay });
  expect(unexpressed).toEqual([]);
  expect(source).not.toContain("tr0ub4dor");
  const reply = await proofwalkJson(["script", saved(source), "--target", page], { env });
  expect(reply.text).toMatch(/^passed: 1 test passed/);
  expect(reply.text).toContain('to "Large"');
});

test("a tap that does nothing fails with its line and a picture", async () => {
  const flow = saved('let app = XCUIApplication()\napp.launch()\napp.buttons["Does nothing"].tap()\nprint("went on")');
  const shots = scratch();
  const { exit, stdout } = await proofwalk(["script", flow, "--target", PAGE, "--screenshots", shots]);
  expect(exit).toBe(3);
  expect(stdout).toMatch(/^failed: 1 test failed.*\n.*flow.swift:3: flow: no_effect: press button "Does nothing"/);
  expect(stdout).toContain('> app.buttons["Does nothing"].tap()');
  expect(stdout).not.toContain("went on");
  expect(readdirSync(shots)).toEqual(["01-failure.png"]);
});

test("a missing variable is an error before the target is opened", async () => {
  const { exit, stderr } = await proofwalk(["script", NOTES, "--target", "no-such-page.html"]);
  expect(exit).toBe(64);
  expect(stderr).toMatch(/NotesTests.swift:\d+: NOTES_PASSWORD is not set/);
});

test("a file from Windows, in UTF-16 with CRLF, keeps its line numbers", async () => {
  const flow = saved(Buffer.from('\ufefflet app = XCUIApplication()\r\n// é\r\napp.rotate("é")\r\n', "utf16le"));
  expect(await proofwalk(["script", flow, "--check"])).toMatchObject({
    exit: 64,
    stderr: expect.stringContaining("flow.swift:3: `rotate(_:)`"),
  });
});
