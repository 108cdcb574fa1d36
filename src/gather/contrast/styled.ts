// Contrast where the executor tells of styles: they say what to expect, and the pixels say what is there.

import type { FaintText, Reading } from "../../checks/facts.js";
import { requiredFor } from "../../checks/screen/low-contrast.js";
import { contrast, distance, hex, luminance } from "../../core/colour.js";
import { type Box, centre, contains, grow, intersect, union } from "../../core/geometry.js";
import { groupBy } from "../../core/group-by.js";
import type { SurveyedText, TextPaint } from "../../core/paint-facts.js";
import { count } from "../../core/text.js";
import { type Shot, shows } from "../content/camera.js";
import type { Scene } from "../content/live-screen.js";
import type { Suspect } from "../content/place.js";
import { INVISIBLE, liesOnItsBackdrop, MARKER, readText, readWithBlocks, SAME, showsMarker } from "./read.js";

type Painted = SurveyedText & { paint: TextPaint };
/** `shaded` text lies on the colour that its styles give, though a shadow changes the reading. */
type Faint = { text: Painted; reading: Reading; shot?: Shot; shaded?: boolean };

/** Of texts that are styled alike and seem to fail alike, so many are read in full. */
const MOST_READ = 60;

const isPainted = (text: SurveyedText): text is Painted => text.paint !== undefined;
const seemsFaint = ({ paint }: Painted): boolean => contrast(paint.ink, paint.backdrop) < requiredFor(paint);
const likenessOf = ({ shape, paint, field }: Painted): string =>
  [shape, field, paint.ink, paint.backdrop, requiredFor(paint)].join("|");

/** Those whose look is in doubt are drawn as bars for a second picture. */
async function confirm(scene: Scene, shot: Shot, doubtful: Faint[]): Promise<Faint[]> {
  const clip = intersect(grow(doubtful.map(({ text }) => text.box).reduce(union), 2), shot.capture.box);
  if (!clip) return [];
  const isInvisible = ({ text, reading }: Faint): boolean => !text.paint.filtered && reading.ratio < INVISIBLE;
  // Where its colour is known, all that is left to see is whether something lies over it.
  const isMarked = (each: Faint): boolean =>
    isInvisible(each) || (!each.text.paint.filtered && each.text.paint.opacity === 1);
  const asked = doubtful.map((each) => ({ handle: each.text.handle, colour: isMarked(each) ? MARKER : undefined }));
  const [pixels, blocks] = [await shot.pixels(), await scene.camera.withBlocks(asked, clip)];
  if (!blocks) return [];
  return doubtful.flatMap((each) => {
    const { paint } = each.text;
    // Text that nobody can see, and that screen readers are not told of, is hidden on purpose.
    if (isInvisible(each) && paint.unspoken) return [];
    if (isMarked(each)) return showsMarker(paint, blocks, each.reading) ? [each] : [];
    const reading = readWithBlocks(paint, pixels, blocks);
    return reading && reading.ratio < requiredFor(paint) && reading.ratio > 1.02 ? [{ ...each, reading }] : [];
  });
}

async function faintIn(scene: Scene, shot: Shot, texts: Painted[]): Promise<Faint[]> {
  if (texts.length === 0) return [];
  const pixels = await shot.pixels();
  const found: Faint[] = [];
  const doubtful: Faint[] = [];
  const proofs = new Map<string, Reading[]>();
  for (const text of texts) {
    const { paint } = text;
    const alike = proofs.get(likenessOf(text)) ?? [];
    const needsNoReading = !paint.filtered && (!seemsFaint(text) || alike.length >= MOST_READ);
    if (needsNoReading && liesOnItsBackdrop(paint, pixels)) {
      if (alike[0] && seemsFaint(text)) found.push({ text, reading: alike[0], shot });
      continue;
    }
    const read = readText(paint, pixels);
    if (!read || (read.ratio >= requiredFor(paint) && !paint.filtered)) continue;
    const { proven, plain, ...reading } = read;
    if (proven) proofs.set(likenessOf(text), [...alike, reading]);
    const faint = {
      text,
      reading,
      shot,
      shaded: distance(paint.ink, paint.backdrop) > SAME && liesOnItsBackdrop(paint, pixels),
    };
    // A field's text cannot be drawn as a bar.
    if (proven || (text.field === "value" && plain && reading.ratio < INVISIBLE)) found.push(faint);
    else if (!text.field) doubtful.push(faint);
  }
  return doubtful.length > 0 ? [...found, ...(await confirm(scene, shot, doubtful))] : found;
}

/** Texts that the page's picture leaves out fail if one like them was seen to, if need be in a close-up. */
async function faintBeyond(scene: Scene, texts: Painted[], seen: readonly Faint[]): Promise<Faint[]> {
  const readings = new Map(seen.map(({ text, reading }) => [likenessOf(text), reading]));
  const groups = groupBy(texts, likenessOf);
  const found = new Map<string, Faint>();
  const lookedAt = new Set<string>();
  let unread = 0;
  for (const [first] of groups) {
    if (!first || readings.has(likenessOf(first)) || lookedAt.has(first.handle)) continue;
    const others = groups.flatMap(([text]) => (text && !readings.has(likenessOf(text)) ? [text.handle] : []));
    const faint = await scene.camera.closeUp([...new Set([first.handle, ...others])], (shot, now) => {
      const inSight = now.texts.filter(isPainted).filter((text) => shows(shot, text));
      for (const { handle } of inSight) lookedAt.add(handle);
      return faintIn(scene, shot, inSight);
    });
    if (!faint) unread++;
    for (const each of faint ?? []) {
      found.set(each.text.handle, each);
      readings.set(likenessOf(each.text), each.reading);
    }
  }
  if (unread > 0)
    scene.skipped.push({ kind: "low-contrast", why: `${count(unread, "style")} of text out of sight went unmeasured` });
  return texts.flatMap((text) => {
    const reading = readings.get(likenessOf(text));
    return found.get(text.handle) ?? (reading ? [{ text, reading }] : []);
  });
}

/** White or black text can go no further, so it is its background that has to change. */
function blame({ text: { paint, shape }, reading, shaded }: Faint): Pick<FaintText, "blamed" | "value"> {
  const unfaded = contrast(paint.colour, reading.backdrop);
  if (paint.opacity < 1 && unfaded >= requiredFor(paint)) return { blamed: "opacity", value: paint.opacity.toFixed(2) };
  const level = luminance(...paint.colour);
  const extreme = paint.alpha === 1 && (level > 0.9 || level < 0.03) && reading.ratio >= INVISIBLE;
  if (extreme && (paint.span || (!shaded && distance(reading.backdrop, paint.backdrop) > SAME)))
    return { blamed: "picture", value: shape };
  if (extreme) return { blamed: "background", value: hex(paint.backdrop) };
  return { blamed: "color", value: `${hex(paint.colour)} ${paint.alpha.toFixed(2)}` };
}

async function withCauses({ driver }: Scene, faint: Faint[]): Promise<Suspect<FaintText>[]> {
  const groups = groupBy(faint, (each) => `${likenessOf(each.text)} ${blame(each).blamed}`);
  const texts = groups.flatMap(([first]) =>
    first ? [{ handle: first.text.handle, property: blame(first).blamed }] : [],
  );
  const causes = texts.length > 0 ? await driver.query("causes", { texts }) : [];
  return groups.flatMap((group, index) =>
    group.map((each) => {
      const { text, reading, shot } = each;
      const { paint, field } = text;
      // A placeholder's colour comes from a rule on a part of its field, not from the field's own.
      const cause = (field !== "placeholder" && causes?.[index]) || undefined;
      const minor = field === "placeholder" || paint.struck;
      const facts = { ...reading, ...blame(each), required: requiredFor(paint), size: paint.size, minor, cause };
      return { subject: text, facts, shot, likeness: `${facts.blamed} ${cause?.steady ?? facts.value}` };
    }),
  );
}

export async function faintStyledTexts(scene: Scene, page: Shot): Promise<Suspect<FaintText>[]> {
  const { survey, held } = scene;
  const gaps = survey.pictures.filter(({ url, missing }) => missing || held.has(url)).map(({ box }) => box);
  const overGap = (box: Box): boolean => gaps.some((gap) => contains(gap, centre(box)));
  const texts = survey.texts.filter(isPainted).filter(({ box }) => !overGap(box));
  const pictured = texts.filter((text) => shows(page, text));
  const seen = await faintIn(scene, page, pictured);
  const beyond = texts.filter((text) => !shows(page, text) && seemsFaint(text));
  return withCauses(scene, [...seen, ...(await faintBeyond(scene, beyond, seen))]);
}
