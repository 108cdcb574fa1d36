import { randomBytes } from "node:crypto";
import sharp from "sharp";
import { expect, it } from "vitest";
import { models } from "../../src/entry/providers.js";
import { PROVIDERS } from "../../src/models/catalog.js";
import { pictureFor } from "../../src/models/picture.js";
import { useStandIn } from "../stand-ins/use.js";

const inThinking = { choices: [{ finish_reason: "stop", message: { content: "", reasoning: '{"colour":"grey"}' } }] };

it.each([
  ["local", { json: { colour: "grey" } }, "ok", "answered"],
  ["local", { body: inThinking }, "ok", "answered"],
  ["local", { say: "I see no picture." }, "problem", "I see no picture."],
  ["local:qwen3-vl:8b", { json: { colour: "grey" } }, "problem", "on thinking"],
])("doctor --live reads the answer of %s: %j", async (model, turn, status, detail) => {
  await useStandIn("local", { doctor: [turn] });
  const lines = await models.doctor({ flags: { model }, live: true });
  expect(lines.find(({ name }) => name === "local")).toMatchObject({ status, detail: expect.stringContaining(detail) });
});

it("keeps a photograph a PNG for Gemini alone", async () => {
  const size = { width: 600, height: 600 };
  const noise = await sharp(randomBytes(600 * 600 * 3), { raw: { ...size, channels: 3 } })
    .png()
    .toBuffer();
  const mimeFor = async (name) => (await pictureFor(noise, { x: 0, y: 0, ...size }, PROVIDERS[name].picture)).mime;
  expect([await mimeFor("gemini"), await mimeFor("openai")]).toEqual(["image/png", "image/jpeg"]);
});
