import { z } from "zod";
import { usageError } from "../../core/errors.js";
import { quote } from "../../core/text.js";
const IOS_AGENT = (device) => `Mozilla/5.0 (${device} OS 18_0 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) Version/18.0 Mobile/15E148 Safari/604.1`;
const ANDROID_AGENT = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/140.0.0.0 Mobile Safari/537.36";
const handheld = (width, height, scale, userAgent) => ({
    viewport: { width, height },
    scale,
    touch: true,
    mobile: true,
    userAgent,
});
const PRESETS = {
    iphone: handheld(393, 852, 3, IOS_AGENT("iPhone; CPU iPhone")),
    "iphone-se": handheld(375, 667, 2, IOS_AGENT("iPhone; CPU iPhone")),
    pixel: handheld(412, 915, 2.625, ANDROID_AGENT),
    ipad: handheld(820, 1180, 2, IOS_AGENT("iPad; CPU")),
    laptop: { viewport: { width: 1440, height: 900 }, scale: 2 },
    desktop: { viewport: { width: 1920, height: 1080 } },
};
const slug = (name) => name.trim().toLowerCase().replace(/\W+/g, "-");
async function preset(name) {
    if (Object.hasOwn(PRESETS, slug(name)))
        return { ...PRESETS[slug(name)], device: slug(name) };
    const { devices } = await import("playwright-core");
    const found = Object.entries(devices).find(([known]) => slug(known) === slug(name));
    if (!found) {
        const known = Object.keys(PRESETS).join(", ");
        throw usageError(`There is no device ${quote(name)}. Use ${known}, or a Playwright name such as "Pixel 7".`);
    }
    const [device, { viewport, deviceScaleFactor, hasTouch, isMobile, userAgent }] = found;
    return { device, viewport, scale: deviceScaleFactor, touch: hasTouch, mobile: isMobile, userAgent };
}
export function parseViewport(text) {
    const [width = 0, height = 0] = (/^(\d+)\s*[x×]\s*(\d+)$/i.exec(text.trim()) ?? []).slice(1).map(Number);
    if (Math.min(width, height) >= 100 && Math.max(width, height) <= 10_000)
        return { width, height };
    throw usageError(`${quote(text)} is no viewport. Write WIDTHxHEIGHT, each from 100 to 10000, such as 375x667.`);
}
export const conditionFlags = {
    viewport: z.string().optional().meta({ value: "WxH", description: "The size of the viewport (1280x800)." }),
    device: z
        .string()
        .optional()
        .meta({
        value: "NAME",
        description: `A preset with size, scale and touch: ${Object.keys(PRESETS).join(", ")}, or a Playwright device.`,
    }),
    scale: z.number().min(0.5).max(4).optional().describe("Picture pixels to a point."),
    dark: z.boolean().optional().describe("Show the app in dark mode."),
    locale: z
        .string()
        .regex(/^[a-z]{2,3}(-[a-z0-9]{2,8})*$/i, "must be a language tag such as nb-NO")
        .optional()
        .meta({ value: "TAG", description: "The language and region, such as ar-EG." }),
    rtl: z.boolean().optional().describe("Force right-to-left layout."),
    textScale: z.number().min(0.5).max(4).optional().describe("The size of text: 2 is 200%."),
    orientation: z.enum(["portrait", "landscape"]).optional().describe("Which way up the device is."),
};
export async function conditionsOf(input) {
    const { device, viewport, dark, scale, locale, rtl, textScale, orientation } = input;
    const conditions = device === undefined ? {} : await preset(device);
    const size = conditions.viewport;
    if (size && orientation && size.width > size.height !== (orientation === "landscape")) {
        conditions.viewport = { width: size.height, height: size.width };
    }
    if (viewport !== undefined)
        conditions.viewport = parseViewport(viewport);
    if (dark)
        conditions.appearance = "dark";
    const given = Object.entries({ scale, locale, rtl, textScale, orientation }).filter(([, value]) => value);
    return { ...conditions, ...Object.fromEntries(given) };
}
