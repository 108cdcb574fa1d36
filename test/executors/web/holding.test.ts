import { expect, it } from "vitest";
import { reasonToHold } from "../../../executors/web/browser/holding.js";

it("holds what would leave loopback when offline", () => {
  const why = (url: string) => reasonToHold({ method: "GET", url }, false, { offline: true });
  expect(["https://cdn.example/a.js", "wss://live.example/", "http://127.0.0.1.example/"].map(why)).toEqual(
    Array(3).fill("offline"),
  );
  expect(["http://localhost:1/", "http://[::1]/", "data:,a"].map(why)).toEqual(Array(3).fill(undefined));
});
