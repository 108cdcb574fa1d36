import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { type Group, harmOf, picturedOf } from "../checks/group.js";
import type { Action } from "../core/action.js";
import { messageOf } from "../core/errors.js";
import { type Finding, SEVERITIES } from "../core/finding.js";
import { journeyWith } from "../core/journey.js";
import { oneLine } from "../core/text.js";
import { type EntryOf, entriesOf } from "../journal/entries.js";
import type { ReadJournal } from "../journal/read.js";
import { writeEvidence } from "../report/index.js";
import { ScreenGraph } from "../run/graph/graph.js";
import { actionText } from "../snapshot/action-text.js";
import { originKey } from "../source/origin.js";
import { requirementText, withoutWithdrawn } from "./cases/results.js";
import { writeContrast } from "./contrast.js";
import { pathTo } from "./paths.js";
import type { Judged, Sighted } from "./sightings.js";
import { stepsInWords } from "./steps-in-words.js";

/** The group as it shows at the place where a replay brought it back, if that is not where it was worst. */
function shownAt({ finding, worst, marked, members }: Group<Sighted>, replay?: EntryOf<"replay">) {
  const moved = replay?.confirmed && replay.screen !== worst.screen;
  const there = moved ? members.filter(({ screen }) => screen === replay.screen) : [];
  const [place = worst] = there.sort((a, b) => harmOf(b.sighting) - harmOf(a.sighting));
  if (place === worst) return { finding, place, boxes: marked };
  const { elements: own, viewport, severity, summary, measured, expected, akin } = place.sighting;
  const others = finding.elements.filter(({ selector }) => !own.some((element) => element.selector === selector));
  const screens = [...new Set([place.screen, ...finding.screens])];
  const stated = { viewport, severity, summary, measured, expected, akin };
  const here = { ...stated, elements: [...own, ...others], screen: place.screen, screens };
  return { finding: { ...finding, ...here }, place, boxes: picturedOf(place.sighting).map((element) => element.box) };
}

/** Gives each group its steps, its journey and its boxed picture, and writes the last two under `findings/`. */
export async function writeFindings(
  { folder, run, entries: all }: ReadJournal,
  { groups, walks, pictures }: Judged,
): Promise<{ findings: Finding[]; notes: string[] }> {
  const entries = withoutWithdrawn(all);
  const replays = new Map(entriesOf(entries, "replay").map((replay) => [replay.finding, replay]));
  const unreplayed = new Map(entriesOf(entries, "unreplayed").map(({ finding, why }) => [finding, why]));
  const asserted = new Map(entriesOf(entries, "assertion").map(({ finding, steps }) => [finding, steps]));
  const screens = new Map(entriesOf(entries, "screen").map((screen) => [screen.id, screen]));
  const origins = new Map(entriesOf(entries, "origin").map(({ key, code, thirdParty }) => [key, { code, thirdParty }]));
  const graph = new ScreenGraph(walks);
  const findings: Finding[] = [];
  const notes: string[] = [];
  await mkdir(join(folder, "findings"), { recursive: true });
  for (const group of groups) {
    const replay = replays.get(group.finding.id);
    const { finding, place, boxes } = shownAt(group, replay);
    const { sighting, moment } = place;
    const { target, conditions, setup } = moment.walk;
    const screen = screens.get(place.screen);
    const proven = asserted.get(finding.id) ?? (replay?.confirmed ? replay.steps : undefined);
    // No replay shortens what a mission's caller saw, and it may depend on any step before.
    const allSteps = run.planner === "hand" || (run.planner === "caller" && place.sighting.source === "model");
    const path = proven ?? pathTo(graph, place, allSteps);
    const resized = sighting.widths && sighting.viewport.width !== screen?.viewport.width;
    const resize: Action[] = resized ? [{ verb: "viewport", ...sighting.viewport }] : [];
    const journey = journeyWith({ target, conditions, steps: [...setup, ...path, ...resize] });
    const picture = sighting.picture ?? pictures.get(place.screen);
    const repro = `findings/${finding.id}.json`;
    let evidence = picture ? `findings/${finding.id}.png` : "";
    try {
      await writeFile(join(folder, repro), `${JSON.stringify(journey, null, 2)}\n`);
      const contrast = place.scenario?.contrast;
      if (picture && contrast) await writeContrast(folder, { picture, boxes }, contrast, evidence);
      else if (picture) await writeEvidence(folder, { picture, boxes, file: evidence });
    } catch (error) {
      evidence = picture?.file ?? "";
      notes.push(`The proof of ${finding.id} could not be written in full: ${messageOf(error)}`);
    }
    const isOpen = !replay && (finding.source === "measured" || finding.assertion);
    const why = isOpen ? (unreplayed.get(finding.id) ?? unreplayed.get(undefined)) : undefined;
    const notReplayed = why && oneLine(why, 400).replace(/\.$/, "");
    if (notReplayed) notes.push(`Findings that were not replayed still count. The reason: ${notReplayed}.`);
    findings.push({
      ...finding,
      ...origins.get(originKey(sighting)),
      requirement: requirementText(finding.requirement, entries),
      url: screen?.url,
      conditions,
      evidence,
      repro,
      picture: picture && { ...picture, marked: boxes },
      steps: [
        `open ${target}`,
        ...(finding.source === "model" ? stepsInWords(journey.steps, moment.walk) : journey.steps.map(actionText)),
      ],
      confirmation: !replay ? "not_replayed" : replay.confirmed ? "confirmed" : "seen_once",
      notReplayed,
    });
  }
  // A finding that came back only in a milder place has that place's severity.
  findings.sort((a, b) => SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity));
  return { findings, notes };
}
