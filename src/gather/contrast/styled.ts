// Contrast where the executor tells of styles: they say what to expect, and the pixels say what is there.
import type { ContrastReading, TextFact } from "../../checks/facts.js";
import { distance } from "../../core/colour.js";
import { centre, contains } from "../../core/geometry.js";
import { groupBy } from "../../core/group-by.js";
import { count } from "../../core/text.js";
import { CONTRAST, STRICTEST } from "../../heuristics/thresholds.js";
import { type LazyPicture, shows } from "../content/camera.js";
import type { LiveFact } from "../content/live-fact.js";
import type { LiveScreen } from "../content/live-screen.js";
import { fadingAmong, settleDoubts } from "./doubts.js";
import {
  byStyles,
  contrastOf,
  fallsShort,
  isPainted,
  type PaintedText,
  type ReadText,
  seemsFaint,
  styleOf,
} from "./paint.js";
import { liesOnItsBackdrop, readText, SAME } from "./read.js";

/** Of texts that are styled alike, so many are read in full: where they seem to fail, and where only a stricter threshold would fail them. */
const MOST_READ = { failing: 60, stricter: 1 };

const fails = ({ checks }: LiveScreen, { text, reading }: ReadText): boolean =>
  !text.exempt && fallsShort(reading, text, checks.thresholds);

/** The texts of one picture that the strictest thresholds would fail. */
async function readIn(live: LiveScreen, shot: LazyPicture, texts: PaintedText[]): Promise<ReadText[]> {
  if (texts.length === 0) return [];
  const { thresholds } = live.checks;
  const pixels = await shot.pixels();
  const found: ReadText[] = [];
  const doubtful: ReadText[] = [];
  const proofs = new Map<string, ContrastReading[]>();
  for (const text of texts) {
    const { paint } = text;
    const alike = proofs.get(styleOf(text)) ?? [];
    const enough = seemsFaint(text, thresholds)
      ? MOST_READ.failing
      : seemsFaint(text, STRICTEST)
        ? MOST_READ.stricter
        : 0;
    if (!paint.filtered && alike.length >= enough && liesOnItsBackdrop(paint, pixels)) {
      if (alike[0] && enough > 0) found.push({ text, reading: alike[0] });
      continue;
    }
    const read = readText(paint, pixels);
    if (!read || !(paint.filtered || fallsShort(read, text, STRICTEST))) continue;
    const { proven, plain, ...reading } = read;
    const shaded = distance(paint.ink, paint.backdrop) > SAME && liesOnItsBackdrop(paint, pixels);
    const isFaint = fallsShort(reading, text, thresholds);
    if (proven && isFaint === seemsFaint(text, thresholds)) proofs.set(styleOf(text), [...alike, reading]);
    // A field's text cannot be drawn as a bar.
    if (proven || (text.field === "value" && plain && reading.ratio < CONTRAST.invisible))
      found.push({ text, reading, shaded });
    else if (!isFaint && !paint.filtered) found.push({ text, reading, shaded, unproven: true });
    else if (!text.field) doubtful.push({ text, reading, shaded });
  }
  return doubtful.length > 0 ? [...found, ...(await settleDoubts(live, shot, doubtful))] : found;
}

/** Texts that the page's picture leaves out fail if one like them was seen to, if need be in a close-up. */
async function faintBeyond(live: LiveScreen, texts: PaintedText[], seen: readonly ReadText[]): Promise<ReadText[]> {
  const readings = new Map(
    seen.filter((each) => fails(live, each)).map(({ text, reading }) => [styleOf(text), reading]),
  );
  const groups = groupBy(texts, styleOf);
  const found = new Map<string, ReadText>();
  const lookedAt = new Set<string>();
  let unread = 0;
  for (const [first] of groups) {
    if (!first || readings.has(styleOf(first)) || lookedAt.has(first.handle)) continue;
    const others = groups.flatMap(([text]) => (text && !readings.has(styleOf(text)) ? [text.handle] : []));
    const faint = await live.camera.closeUp([...new Set([first.handle, ...others])], async (closeUp, now) => {
      const inSight = now.texts.filter(isPainted).filter((text) => !text.exempt && shows(closeUp, text));
      for (const { handle } of inSight) lookedAt.add(handle);
      const read = await readIn(live, closeUp, inSight);
      return read.filter((each) => fails(live, each)).map((each) => ({ ...each, closeUp }));
    });
    if (!faint) unread++;
    for (const each of faint ?? []) {
      found.set(each.text.handle, each);
      readings.set(styleOf(each.text), each.reading);
    }
  }
  const why = `${count(unread, "style")} of text out of sight went unmeasured`;
  if (unread > 0) live.facts.skipped.push({ kind: "low-contrast", why });
  return texts.flatMap((text) => {
    const reading = readings.get(styleOf(text));
    return found.get(text.handle) ?? (reading ? [{ text, reading }] : []);
  });
}

/** Each text with its contrast. Those that fail also get the style rule behind it. */
async function withContrast(live: LiveScreen, all: ReadText[]): Promise<LiveFact<TextFact>[]> {
  const judged = all.map((read) => ({ read, contrast: contrastOf(read, live.checks.thresholds) }));
  // A placeholder's colour comes from a rule on a part of its field, not from the field's own.
  const failures = judged.filter(({ read }) => fails(live, read) && read.text.field !== "placeholder");
  const groups = groupBy(failures, ({ read, contrast }) => `${styleOf(read.text)} ${contrast.blamed}`);
  const texts = groups.flatMap(([first]) =>
    first ? { handle: first.read.text.handle, property: first.contrast.blamed } : [],
  );
  const causes = texts.length > 0 ? await live.driver.query("causes", { texts }) : [];
  for (const [index, group] of groups.entries())
    for (const { contrast } of group) contrast.cause = causes?.[index] ?? undefined;
  return judged.map(({ read: { text, closeUp }, contrast }) => ({ ...text, closeUp, contrast }));
}

export async function styledTexts(live: LiveScreen, page: LazyPicture): Promise<TextFact[]> {
  const { survey, held, checks } = live;
  const gaps = survey.pictures.filter(({ url, missing }) => missing || held.has(url));
  const painted = survey.texts
    .filter(isPainted)
    .filter(({ box }) => !gaps.some((gap) => contains(gap.box, centre(box))));
  const seen = await readIn(
    live,
    page,
    painted.filter((text) => !text.exempt && shows(page, text)),
  );
  const unread = painted.filter((text) => (text.exempt || !shows(page, text)) && seemsFaint(text, STRICTEST));
  const matters = (text: PaintedText): boolean => !text.exempt && seemsFaint(text, checks.thresholds);
  const proofs = new Set(seen.flatMap(({ text, unproven }) => (unproven ? [] : styleOf(text))));
  const guessed = unread
    .filter((text) => !matters(text))
    .map((text) => ({ text, reading: byStyles(text), unproven: !proofs.has(styleOf(text)) }));
  const beyond = await faintBeyond(live, unread.filter(matters), seen);
  const read = [...seen, ...beyond, ...guessed];
  const measured = await withContrast(live, read);
  const fading = await fadingAmong(
    live,
    read.filter((each) => fails(live, each)),
  );
  const facts = new Map(
    measured.map((fact) => [fact.handle, fading.has(fact.handle) ? { ...fact, exempt: "fading" } : fact]),
  );
  return survey.texts.map((text) => facts.get(text.handle) ?? text);
}
