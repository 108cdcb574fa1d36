import { once } from "node:events";
import { Readable } from "node:stream";
import { expect, it } from "vitest";
import { readLines } from "../../src/host/protocol.js";

it("keeps only the ends of a line that is over the limit in bytes, and reads on", async () => {
  const stream = Readable.from(["one\nstart", "é".repeat(150), "é".repeat(50), "end\ntwo\n"], { objectMode: false });
  const lines = [];
  readLines(stream, 300, (line, tooLong) => lines.push([line, tooLong]));
  await once(stream, "end");
  expect(lines).toEqual([
    ["one", false],
    [expect.stringMatching(/^starté{55} é{57}end$/), true],
    ["two", false],
  ]);
});
