import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import os from "node:os";
import { join } from "node:path";
import { afterEach, describe, expect, it, onTestFinished, vi } from "vitest";
import { openApp } from "../../../executors/desktop/open.js";
import { macos } from "../../../executors/desktop/systems/macos/index.js";
import type { ExactAction } from "../../../src/core/action.js";
import { needsPrograms } from "../../support/needs.js";
import { scratch } from "../../support/scratch.js";
import { type Ax, ax, fakeMac, listedWindow, PANEL_ID } from "./fake-mac.js";

const press = { actions: ["press"] };
const CONTROLS = [
  ax("button", "AXButton/AXIncrementArrow", [-880, 140, 30, 20], { ...press, raw: { ax_identifier: "_NS:9" } }),
  ax("switch", "AXCheckBox/AXSwitch", [-840, 140, 40, 20], { ...press, name: "Sync", raw: { AXValue: 1 } }),
  ax("text_field", "AXTextField/AXSecureTextField", [-880, 180, 200, 20], {
    name: "PIN",
    editable: true,
    focused: true,
  }),
  ax("group", "AXScrollArea", [-880, 220, 200, 100], {
    children: [
      ax("static_text", "AXStaticText", [-880, 220, 185, 500], { name: "Terms" }),
      ax("scroll_bar", "AXScrollBar", [-695, 220, 15, 100], { numericValue: 0, minValue: 0, maxValue: 0 }),
    ],
  }),
];

/** The window is on a Retina display to the left of the main one. */
async function openNotes(more: Ax[] = []) {
  const child = spawn("sleep", ["600"]);
  onTestFinished(() => void child.kill());
  const pid = child.pid as number;
  const children = [...CONTROLS, ...more];
  const mac = fakeMac(pid, ax("window", "AXWindow", [-900, 100, 400, 300], { name: "Notes", children }));
  const executor = await openApp(
    { bridge: mac.bridge, system: macos },
    { kind: "desktop", app: "com.example.notes" },
    {},
  );
  const seen = await executor.observe();
  const at = (name: string) => ({ handle: seen.nodes.find((node) => node.name === name)?.handle as string });
  const perform = (action: ExactAction) => executor.perform(action, { seen, settleMs: 100 });
  return { child, pid, mac, executor, seen, at, perform };
}

function useLayout(layout: string) {
  const bin = scratch();
  writeFileSync(join(bin, "defaults"), `#!/bin/sh\necho com.apple.keylayout.${layout}\n`, { mode: 0o755 });
  vi.stubEnv("PATH", `${bin}:${process.env.PATH}`);
}

/** What the window server lists above layer 0. With no list, asking it fails. */
function useWindowServer(windows?: object[]) {
  const bin = scratch();
  const script = windows ? `echo '${JSON.stringify(windows)}'` : "exit 1";
  writeFileSync(join(bin, "osascript"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  vi.stubEnv("PATH", `${bin}:${process.env.PATH}`);
}

describe.runIf(needsPrograms("ps"))("on a stand-in for macOS", () => {
  afterEach(() => vi.unstubAllEnvs());

  it("reads AppKit's controls in points from the window's corner", async () => {
    const { seen } = await openNotes();
    expect(seen).toMatchObject({ scale: 2, viewport: { width: 400, height: 300 }, windowOrigin: { x: -900, y: 100 } });
    expect(seen.nodes).toMatchObject([
      { role: "button", description: "increment arrow", box: { x: 20, y: 40, width: 30, height: 20 } },
      { role: "switch", checked: true },
      { role: "textbox", secure: true },
      { scroll: { y: 0, maxY: 400 } },
      { role: "text" },
    ]);
    expect(seen.nodes[0].id).toBeUndefined();
  });

  it("scrolls by a fraction of the bar", async () => {
    const { mac, perform } = await openNotes();
    await perform({ verb: "scroll", dx: 0, dy: 100 });
    expect(mac.sent).toEqual([{ on: "AXScrollBar", op: "setNumericValue", number: 0.25 }]);
  });

  it("presses nothing behind a sheet, and clicks on the sheet as a part of its window", async () => {
    const ok = ax("button", "AXButton", [-700, 200, 60, 20], { ...press, name: "OK" });
    const { mac, pid, perform, at } = await openNotes([
      ax("dialog", "AXSheet", [-850, 128, 300, 100], { children: [ok] }),
    ]);
    mac.windows.push({ ...listedWindow(8, pid, "", [-850, 128, 300, 100], 2) });
    expect((await perform({ verb: "press", target: at("Sync") })).status).toBe("intercepted");
    await perform({ verb: "cursorclick", target: at("OK") });
    expect(mac.sent).toEqual([{ click: { x: -670, y: 210 } }]);
    expect(mac.pointer).toEqual({ x: 5, y: 5 });
  });

  it.each([true, false])("follows and answers a modal panel, where the window server lists it: %s", async (listed) => {
    const { mac, pid, executor, perform } = await openNotes();
    const ok = ax("button", "AXButton", [-700, 200, 60, 20], { ...press, name: "OK" });
    mac.panels.push(ax("dialog", "AXWindow/AXDialog", [-800, 150, 260, 120], { modal: true, children: [ok] }));
    const kCGWindowBounds = { X: -800, Y: 150, Width: 260, Height: 120 };
    const panel = { kCGWindowNumber: PANEL_ID, kCGWindowOwnerPID: pid, kCGWindowLayer: 8, kCGWindowBounds };
    useWindowServer(listed ? [panel] : undefined);
    const { nodes, viewport } = await executor.observe();
    expect(viewport).toEqual({ width: 260, height: 120 });
    expect(nodes.filter(({ actionable }) => actionable)).toMatchObject([{ name: "OK" }]);
    const { unusable = "" } = await executor.capture();
    expect(unusable.startsWith("there is no picture")).toBe(!listed);
    await perform({ verb: "dialog", answer: "accept" });
    expect(mac.sent).toEqual([{ on: "AXButton", op: "press" }]);
    mac.panels.pop();
    expect((await executor.observe()).title).toBe("Notes");
  });

  it("lists a floating panel, stays where it was told to go, and takes no tooltip for a window", async () => {
    const { mac, executor, perform } = await openNotes();
    useWindowServer();
    mac.panels.push(ax("window", "AXWindow/AXFloatingWindow", [-400, 100, 200, 300], { name: "Inspector" }));
    expect((await executor.observe()).windows).toMatchObject([
      { title: "Notes" },
      { title: "Inspector", active: true },
    ]);
    await perform({ verb: "window", op: "switch", which: "Notes" });
    mac.panels.unshift(ax("tooltip", "AXHelpTag", [-880, 160, 200, 30], { name: "Adds a note" }));
    expect((await executor.observe()).windows).toMatchObject([
      { title: "Notes", active: true },
      { title: "Inspector" },
    ]);
  });

  it("clicks on a point after the menus were read without a picture", async () => {
    const { mac, executor, perform } = await openNotes();
    await executor.queries.menus({});
    await perform({ verb: "press", target: { point: { x: 390, y: 290 } } });
    expect(mac.sent).toMatchObject([{ name: "click", x: 780, y: 580 }]);
  });

  it.each([
    [2, '"Mail"'],
    [null, "order of the windows is unknown"],
  ])("refuses cursorclick under a window whose place in the order is %s", async (z, why) => {
    const { mac, perform, at } = await openNotes();
    mac.windows.push(listedWindow(9, 1, "Mail", [-1000, 0, 900, 900], z));
    const delivery = await perform({ verb: "cursorclick", target: at("Sync") });
    expect(delivery).toMatchObject({ guard: "topmost-window", detail: expect.stringContaining(why) });
    expect(mac.sent).toEqual([]);
  });

  it("offers only the menu command that needs no focus, and says when another took it", async () => {
    const { mac, executor, perform } = await openNotes();
    expect(await executor.queries.menus?.({})).toEqual([{ path: ["Notes", "Settings…"], disabled: false }]);
    await perform({ verb: "menu", path: ["Notes", "Settings"] });
    const other = await perform({ verb: "menu", path: ["notes", "check for updates"] });
    expect(other.detail).toContain("came to the front");
    expect(mac.sent).toEqual([
      { name: "press_key", key: ",", modifiers: ["cmd"] },
      { name: "invoke_menu", path: ["Notes", "Check for Updates…"] },
    ]);
  });

  it("spells a secret in keys on the US layout only", async () => {
    const { mac, perform, at } = await openNotes();
    for (const layout of ["US", "French"]) {
      useLayout(layout);
      await perform({ verb: "set", target: at("PIN"), value: "aB+" });
    }
    expect(mac.sent).toEqual([
      { name: "press_key", key: "a", modifiers: [] },
      { name: "press_key", key: "b", modifiers: ["shift"] },
      { name: "press_key", key: "=", modifiers: ["shift"] },
      { name: "type_text", text: "aB+" },
    ]);
  });

  it("refuses a key that could reach another window of the app", async () => {
    const { mac, perform } = await openNotes();
    mac.refusal = "same_pid_keyboard_ambiguity";
    expect(await perform({ verb: "key", keys: "Enter" })).toMatchObject({ status: "rejected", guard: "foreground" });
  });

  it("quotes the crash report of its own process", async () => {
    const { child, pid, executor } = await openNotes();
    vi.stubEnv("HOME", scratch());
    const folder = join(process.env.HOME as string, "Library/Logs/DiagnosticReports");
    mkdirSync(folder, { recursive: true });
    child.kill();
    await once(child, "exit");
    for (const [owner, type] of [
      [1, "EXC_GUARD"],
      [pid, "EXC_BAD_ACCESS"],
    ]) {
      writeFileSync(
        join(folder, `${owner}.ips`),
        `{"bug_type":"309"}\n${JSON.stringify({ pid: owner, exception: { type } })}`,
      );
    }
    expect(await executor.observe()).toMatchObject({ presence: "crashed", presenceDetail: "EXC_BAD_ACCESS" });
  });

  it.each([
    ["25.1.0", "Accessibility"],
    ["26.0.0", "Device Control and Data Access"],
  ])("names the pane for Accessibility on Darwin %s", async (version, pane) => {
    const { mac } = await openNotes();
    mac.granted.accessibility = false;
    vi.spyOn(os, "release").mockReturnValueOnce(version);
    expect((await macos.doctor(mac.bridge))[0].remedy).toContain(`Privacy & Security > ${pane},`);
  });

  it("names the grant that is missing, the app that needs it and where to give it", async () => {
    const { mac } = await openNotes();
    mac.granted.screen_recording = false;
    const bin = scratch();
    const rows = [`${process.pid} 30 node`, "30 20 -zsh", "20 1 /Applications/Ghostty.app/Contents/MacOS/ghostty"];
    writeFileSync(join(bin, "ps"), `#!/bin/sh\necho '${rows.join("\n")}'\n`, { mode: 0o755 });
    vi.stubEnv("PATH", bin);
    expect(await macos.doctor(mac.bridge)).toMatchObject([
      { name: "Accessibility", status: "ok" },
      { status: "problem", remedy: expect.stringMatching(/Ghostty in System Settings > Privacy & Security > Screen/) },
    ]);
  });
});
