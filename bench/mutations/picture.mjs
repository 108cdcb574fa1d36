import sharp from "sharp";

const SIZE = { width: 480, height: 260 };

/** The surroundings of an element in the page, with a mark in the margin at its top left corner. */
export async function pictureOf(page, target) {
  const { x, y } = await page.evaluate((path) => {
    const element = document.querySelector(path);
    element.scrollIntoView({ block: "center", behavior: "instant" });
    for (let at = element; at; at = at.parentElement) {
      const locked = getComputedStyle(at).overflowY === "hidden";
      at.scrollTo({ left: 0, top: locked ? 0 : at.scrollTop, behavior: "instant" });
    }
    const { x, y } = element.getBoundingClientRect();
    return { x, y };
  }, target);
  const view = page.viewportSize();
  const width = Math.min(SIZE.width, view.width);
  const clamp = (at, most) => Math.round(Math.max(0, Math.min(at, most)));
  const corner = { x: clamp(x - 80, view.width - width), y: clamp(y - 80, view.height - SIZE.height) };
  const shot = await page.screenshot({ clip: { ...corner, width, height: SIZE.height } });
  const mark = `<path d="M${x - corner.x - 5} ${y - corner.y + 12}v-17h17" fill="none" stroke="#f0f" stroke-width="3"/>`;
  const overlay = Buffer.from(`<svg width="${width}" height="${SIZE.height}">${mark}</svg>`);
  return sharp(shot)
    .composite([{ input: overlay }])
    .toBuffer();
}
