import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { messageOf } from "../core/errors.js";
import { entriesOf } from "../journal/entries.js";
import { writeEvidence } from "../report/index.js";
import { actionText } from "../screen/action-text.js";
import { WayFinder } from "./ways.js";
/** The group as it shows at the place where a replay brought it back, if that is not where it was worst. */
function shownAt({ finding, worst, marked, members }, replay) {
    const moved = replay?.confirmed && replay.screen !== worst.screen;
    const place = (moved && members.find(({ screen }) => screen === replay.screen)) || worst;
    if (place === worst)
        return { finding, place, boxes: marked };
    const { elements: own, viewport, summary, measured, expected } = place.sighting;
    const others = finding.elements.filter(({ selector }) => !own.some((element) => element.selector === selector));
    const screens = [...new Set([place.screen, ...finding.screens])];
    const here = { elements: [...own, ...others], viewport, summary, measured, expected, screen: place.screen, screens };
    return { finding: { ...finding, ...here }, place, boxes: own.map((element) => element.box) };
}
/** Gives each group its steps, its journey and its boxed picture, and writes the last two under `findings/`. */
export async function writeFindings({ folder, run, entries }, { groups, trails, pictures }) {
    const replays = new Map(entriesOf(entries, "replay").map((replay) => [replay.finding, replay]));
    const screens = new Map(entriesOf(entries, "screen").map((screen) => [screen.id, screen]));
    const ways = new WayFinder(trails);
    const findings = [];
    const notes = [];
    await mkdir(join(folder, "findings"), { recursive: true });
    for (const group of groups) {
        const replay = replays.get(group.finding.id);
        const { finding, place, boxes } = shownAt(group, replay);
        const { sighting, moment, byStep } = place;
        const { target, conditions, setup } = moment.trail;
        const screen = screens.get(place.screen);
        const way = replay?.steps ?? ways.to(moment, byStep)[run.planner === "hand" ? "history" : "known"];
        const resized = sighting.widths && sighting.viewport.width !== screen?.viewport.width;
        const resize = resized ? [{ verb: "viewport", ...sighting.viewport }] : [];
        const journey = { schema_version: 1, target, conditions, steps: [...setup, ...way, ...resize] };
        const picture = sighting.picture ?? pictures.get(place.screen);
        const repro = `findings/${finding.id}.json`;
        let evidence = picture ? `findings/${finding.id}.png` : "";
        try {
            await writeFile(join(folder, repro), `${JSON.stringify(journey, null, 2)}\n`);
            if (picture)
                await writeEvidence(folder, { picture, boxes, file: evidence });
        }
        catch (error) {
            evidence = picture?.file ?? "";
            notes.push(`The proof of ${finding.id} could not be written in full: ${messageOf(error)}`);
        }
        findings.push({
            ...finding,
            url: screen?.url,
            conditions,
            evidence,
            repro,
            picture: picture && { ...picture, marked: boxes },
            steps: [`open ${target}`, ...journey.steps.map(actionText)],
            confirmation: !replay ? "not_replayed" : replay.confirmed ? "confirmed" : "seen_once",
        });
    }
    return { findings, notes };
}
