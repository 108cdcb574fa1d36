import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { HandleTracker } from "../../../executors/shared/handles.js";

const node = (handle, role, name, x, y, more = {}) => ({
  handle,
  role,
  name,
  box: { x, y, width: 80, height: 40 },
  visibility: "visible",
  actionable: role === "button",
  ...more,
});

const list = (names, nested = false) => [
  node("title", "heading", "Shopping", 0, 0),
  node("add", "button", "Add", 200, 0),
  ...names.flatMap((name, index) => {
    const inRow = nested ? { parent: `row ${name}` } : {};
    const y = 50 + index * 44;
    return [
      ...(nested ? [node(`row ${name}`, "listitem", "", 0, y)] : []),
      node(`label ${name}`, "text", name, 0, y, inRow),
      node(`delete ${name}`, "button", "Delete", 200, y, inRow),
    ];
  }),
];

/** Reads one tree after another, and gives each reading as lasting handles by the test's own names. */
function reader() {
  const tracker = new HandleTracker();
  return (nodes, title = "") =>
    Object.fromEntries(tracker.assign(nodes, title).map((each, index) => [nodes[index].handle, each.handle]));
}

describe("handles for a tree that has none", () => {
  it("keeps a handle when a label or value changes in place", () => {
    const read = reader();
    const screen = (label, value) => [
      ...list(["Milk"]),
      node("follow", "button", label, 0, 300),
      node("field", "textbox", "Name", 0, 400, { value }),
    ];
    expect(read(screen("Follow", ""))).toEqual(read(screen("Unfollow", "Ada")));
  });

  it.each([false, true])("follows a look-alike with its row (nested: %s)", (nested) => {
    const read = reader();
    const before = read(list(["Milk", "Eggs", "Tea"], nested));
    const after = read(list(["Eggs", "Tea"], nested));
    expect(after["delete Eggs"]).toBe(before["delete Eggs"]);
    expect(Object.values(after)).not.toContain(before["delete Milk"]);
  });

  it("never passes a handle on as rows are removed, added in front or reordered", () => {
    const names = ["Milk", "Eggs", "Tea", "Rice", "Salt", "Oats"];
    fc.assert(
      fc.property(fc.shuffledSubarray(names), fc.boolean(), (some, nested) => {
        for (const order of [
          [names, some],
          [some, names],
        ]) {
          const read = reader();
          const [before, after] = order.map((each) => read(list(each, nested)));
          const meant = new Map(Object.entries(before).map(([name, handle]) => [handle, name]));
          for (const [name, handle] of Object.entries(after)) expect(meant.get(handle) ?? name).toBe(name);
        }
      }),
    );
  });

  it("takes a list that turned its page for new rows", () => {
    const read = reader();
    const before = read(list(["Row 1", "Row 2", "Row 3"]));
    const after = read(list(["Row 4", "Row 5", "Row 6"]));
    expect(Object.values(after).filter((handle) => Object.values(before).includes(handle))).toEqual([
      before.title,
      before.add,
    ]);
  });

  it("tells the same label on another screen apart, and knows a screen that comes back", () => {
    const read = reader();
    const screen = (title) => [node("title", "heading", title, 0, 0), node("done", "button", "Done", 200, 0)];
    const first = read(screen("Draft"), "Draft");
    expect(read(screen("Payment"), "Payment").done).not.toBe(first.done);
    expect(read(screen("Draft"), "Draft")).toEqual(first);
  });

  it("links children to their parents' lasting handles", () => {
    const [, , row, label] = new HandleTracker().assign(list(["Milk"], true));
    expect(label.parent).toBe(row.handle);
  });
});
