import fc from "fast-check";
import { expect, it } from "vitest";
import { PROVIDERS as CATALOG } from "../../../src/models/catalog.js";
import { fitSize, pointInApp } from "../../../src/models/picture.js";
import { controlAt } from "../../../src/step/points.js";
import { PROVIDERS } from "../../stand-ins/index.mjs";
import { control, fakeApp, fly } from "./rig.js";

const fraction = fc.double({ min: 0, max: 1, noNaN: true });

/** Controls that tile the screen with no gap, so that any slip lands on a neighbour. */
function around(viewport, size, place) {
  const x = Math.floor(place.x * (viewport.width - size.width));
  const y = Math.floor(place.y * (viewport.height - size.height));
  return [-1, 0, 1].flatMap((down) =>
    [-1, 0, 1].map((across) =>
      control("button", across || down ? `Neighbour ${across} ${down}` : "Target", {
        ...size,
        x: x + across * size.width,
        y: y + down * size.height,
      }),
    ),
  );
}

it("maps a point anywhere on a control back to it, over providers, device scales and downscaling", async () => {
  const screen = fc.record({
    provider: fc.constantFrom(...PROVIDERS),
    viewport: fc.record({ width: fc.integer({ min: 320, max: 3840 }), height: fc.integer({ min: 320, max: 2160 }) }),
    scale: fc.oneof(fc.constantFrom(1, 2, 3), fc.double({ min: 1, max: 3, noNaN: true })),
    size: fc.record({ width: fc.integer({ min: 16, max: 300 }), height: fc.integer({ min: 16, max: 100 }) }),
    place: fc.record({ x: fraction, y: fraction }),
    aim: fc.record({ x: fraction, y: fraction }),
  });
  const property = fc.asyncProperty(screen, async ({ provider, viewport, scale, size, place, aim }) => {
    const nodes = around(viewport, size, place);
    const { box } = nodes[4];
    const captured = { width: Math.round(viewport.width * scale), height: Math.round(viewport.height * scale) };
    const frame = { ...fitSize(captured, CATALOG[provider].picture), box: { x: 0, y: 0, ...viewport } };
    const units = provider === "gemini" || provider === "local" ? "grid" : "pixels";
    // A model can be no more exact than one of its units and one pixel, so it aims that far inside the edge.
    const told = (axis, side) => {
      const extent = units === "grid" ? 1000 : frame[side];
      const margin = viewport[side] / extent + viewport[side] / frame[side];
      return Math.floor(((box[axis] + margin + aim[axis] * (box[side] - 2 * margin)) / viewport[side]) * extent);
    };
    const point = pointInApp(frame, { x: told("x", "width"), y: told("y", "height") }, units);
    const { node } = await controlAt({ executor: { queries: {} } }, point, { viewport, nodes }, { snap: true });
    expect(node.name).toBe("Target");
  });
  await fc.assert(property, { numRuns: 2000 });
});

it.each(PROVIDERS)("does so through the picture that %s really gets", async (provider) => {
  for (const [width, height, scale] of [
    [390, 844, 3],
    [844, 390, 2.625],
    [1920, 1080, 1],
  ]) {
    const viewport = { width, height };
    const nodes = around(viewport, { width: 16, height: 16 }, { x: 0.93, y: 0.91 });
    const { box } = nodes[4];
    const click = { x: (box.x + 8) / width, y: (box.y + 8) / height };
    const app = fakeApp({ nodes, viewport, scale });
    const { plans, requests } = await fly(provider, [{ gestures: [{ click }] }], { app, dryRun: true });
    expect(requests[0].picture.width).toBeLessThan(width * scale);
    expect((await app.driver.preview(plans[0].steps[0].action, { snap: true })).element.name).toBe("Target");
  }
});
