import type { Locator } from "@playwright/test";

/** The WCAG contrast of an element's text against the pixels behind it. */
export async function contrastOf(element: Locator) {
  const style = "*, *::placeholder { -webkit-text-fill-color: transparent !important; transition: none !important }";
  const behind = [...(await element.screenshot({ style, scale: "css" }))];
  return element.evaluate(async (root, png) => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(png)]));
    const pen = new OffscreenCanvas(picture.width, picture.height).getContext("2d", { willReadFrequently: true });
    if (!pen) throw new Error("This browser has no canvas.");
    const [frame, range] = [root.getBoundingClientRect(), document.createRange()];
    const own = [...root.childNodes].find((child) => child instanceof Text && child.data.trim());
    range.selectNodeContents(own ?? root);
    const line = range.getClientRects()[0] ?? frame;
    const light = (pixel: number) => {
      const x = Math.min(picture.width - 1, Math.max(0, line.left - frame.left + (line.width * pixel) / 10));
      const y = Math.min(picture.height - 1, Math.max(0, line.top - frame.top + line.height / 2));
      const [red = 0, green = 0, blue = 0] = [...pen.getImageData(x, y, 1, 1).data].map((value) =>
        value <= 10 ? value / 3294.6 : ((value / 255 + 0.055) / 1.055) ** 2.4,
      );
      return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
    };
    const samples = [1, 2, 3, 4, 5, 6, 7, 8, 9];
    pen.drawImage(picture, 0, 0);
    const backdrop = samples.map(light);
    for (let at: Element | null = root; at; at = at.parentElement)
      pen.globalAlpha *= Number(getComputedStyle(at).opacity);
    const ink = getComputedStyle(root, root.matches(":placeholder-shown") ? "::placeholder" : null);
    pen.fillStyle = root instanceof SVGElement ? ink.fill : ink.color;
    pen.fillRect(0, 0, picture.width, picture.height);
    const ratios = samples.map(light).map((text, index) => text / (backdrop[index] ?? text));
    return ratios.map((ratio) => Math.max(ratio, 1 / ratio)).sort((a, b) => a - b)[4];
  }, behind);
}
