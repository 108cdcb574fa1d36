// A run under other conditions than were asked for would mislead, so each is read back from the page or refused.
import type { Conditions } from "../../../src/core/conditions.js";
import { ProofwalkError, usageError } from "../../../src/core/errors.js";
import { viewportOf } from "../../web/browser/emulation.js";
import type { WebDriverContext } from "./context.js";

const SHOWN = `JSON.stringify({
  viewport: innerWidth + "x" + innerHeight,
  scale: String(Math.round(devicePixelRatio * 100) / 100),
  appearance: matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light",
  locale: navigator.language,
  "user agent": navigator.userAgent,
})`;

export function refuseEmulation({ touch, mobile, rtl, textScale = 1 }: Conditions = {}): void {
  const asked = {
    "a phone or a touch screen": touch || mobile,
    "right-to-left layout": rtl,
    "another text size": textScale !== 1,
  };
  const [what] = Object.entries(asked).find(([, wanted]) => wanted) ?? [];
  if (what)
    throw usageError(`WebDriver cannot emulate ${what}. Use --viewport alone, or give the page's URL as the target.`);
}

export async function insistOn({ tab }: WebDriverContext, conditions: Conditions = {}): Promise<void> {
  refuseEmulation(conditions);
  const { width, height } = viewportOf(conditions);
  const { viewport, orientation, scale, appearance, locale, userAgent } = conditions;
  const size = (viewport || orientation) && `${width}x${height}`;
  const asked = Object.entries({ viewport: size, scale, appearance, locale, "user agent": userAgent }).filter(
    ([, value]) => value,
  );
  if (asked.length === 0 || tab.dialog) return;
  const shown: Record<string, string> = JSON.parse(String(await tab.reader.root.evaluate(SHOWN)));
  for (const [name, value] of asked) {
    if (shown[name]?.toLowerCase() === String(value).toLowerCase()) continue;
    throw new ProofwalkError(
      `The browser's ${name} is ${shown[name]}, not ${value}. Set it in --capabilities, or leave the option out.`,
    );
  }
}
