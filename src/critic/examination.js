import { join } from "node:path";
import { SEVERITIES } from "../core/finding.js";
import { intersect } from "../core/geometry.js";
import { quote } from "../core/text.js";
import { cropAround } from "../image/draw.js";
import { PROVIDERS } from "../models/catalog.js";
import { replyFault } from "../models/faults.js";
import { issuesText, jsonIn } from "../models/json-reply.js";
import { pictureFor } from "../models/picture.js";
import { prompt } from "../models/prompt.js";
import { quotedData } from "../models/quoted.js";
import { addUsage, NO_USAGE } from "../models/usage.js";
import { boxInApp, boxWords, FINDINGS, SECOND_LOOK } from "./answers.js";
import { ground } from "./ground.js";
import { LEAD_KINDS, leadSighting } from "./lead.js";
import { tellsTheSame } from "./merge.js";
import { holdsQuote } from "./quotes.js";
import { cutTile, tileBoxes } from "./tiles.js";
/** Each lead costs a call. The prompt asks for no more than this from one picture. */
const MOST_LEADS = 8;
const MOST_MEASURED = 20;
const ZOOM = 2;
/** The judging of one screen. */
export class Examination {
    model;
    screen;
    context;
    usage = NO_USAGE;
    kept = [];
    /** Every lead that got a second look, so that one seen in two tiles does not get two. */
    tried = [];
    picture;
    limits;
    constructor(model, screen, context) {
        this.model = model;
        this.screen = screen;
        this.context = context;
        this.picture = { png: join(context.folder, screen.picture.file), box: screen.picture.box };
        this.limits = PROVIDERS[model.endpoint.provider].picture;
    }
    async run() {
        const tiles = tileBoxes(this.picture.box, this.screen.observation.viewport);
        for (const [index, tile] of tiles.entries()) {
            await this.judgeTile(tile, tiles.length > 1 ? `part ${index + 1} of ${tiles.length} of a tall page` : "a screen");
        }
        return this.kept;
    }
    async judgeTile(tile, part) {
        const { screen, model, context } = this;
        const picture = await cutTile(this.picture, tile, this.limits);
        const system = prompt("critic", { kinds: LEAD_KINDS.join(", "), most: MOST_LEADS });
        const text = `${this.describe(tile, part)}\n\nGive each box as ${boxWords(model.boxStyle, picture)}.`;
        const { findings } = await this.ask({ system, text, picture }, FINDINGS);
        const worstFirst = findings.sort((a, b) => SEVERITIES.indexOf(b.severity) - SEVERITIES.indexOf(a.severity));
        for (const lead of worstFirst.slice(0, MOST_LEADS)) {
            const box = boxInApp(lead.box, model.boxStyle, picture);
            const grounded = box && ground(lead, box, screen, context.mission);
            if (!grounded)
                continue;
            const sighting = { ...leadSighting(lead, grounded.elements, screen.observation), picture: screen.picture };
            const again = this.tried.some(({ kind, key }) => kind === sighting.kind && key === sighting.key);
            if (again || screen.measured.some((known) => tellsTheSame(sighting, known)))
                continue;
            this.tried.push(sighting);
            if (await this.survivesSecondLook(sighting, grounded.toRead))
                this.kept.push(sighting);
        }
    }
    describe(tile, part) {
        const { observation, measured } = this.screen;
        const { title, viewport } = observation;
        const here = measured.filter(({ elements }) => !elements[0] || elements.some(({ box }) => intersect(box, tile)));
        const known = here.slice(0, MOST_MEASURED).map(({ kind, summary }) => `${kind}: ${quote(summary, 200)}`);
        return [
            `Mission: ${this.context.mission || prompt("default-mission")}`,
            `The picture is ${part}, in a ${viewport.width}x${viewport.height} viewport.`,
            quotedData("screen", [`Title: ${quote(title)}`]),
            ...(known.length > 0 ? [quotedData("measured", known)] : []),
        ].join("\n\n");
    }
    async survivesSecondLook({ summary, expected, elements }, toRead) {
        const boxes = elements.map(({ box }) => box);
        const crop = await cropAround(this.picture, boxes);
        const picture = await pictureFor(crop.png, crop.box, this.limits, Math.max(1, ZOOM / crop.scale));
        const text = quotedData("claim", [quote(summary, 300), ...(expected ? [`Expected: ${quote(expected, 200)}`] : [])]);
        const { confirmed, reads } = await this.ask({ system: prompt("second-look"), text, picture }, SECOND_LOOK);
        return confirmed && (toRead === undefined || holdsQuote(reads, toRead));
    }
    /** An answer that is not valid is asked for once more, with what was wrong. */
    async ask(question, { check, ...format }) {
        let wrong = "";
        for (let attempt = 0; attempt < 2; attempt++) {
            const text = wrong ? `${question.text}\n\nYour last answer could not be used: ${wrong}.` : question.text;
            const reply = await this.model.ask({ ...question, text, format }, this.context.signal);
            this.usage = addUsage(this.usage, reply.usage);
            const json = jsonIn(reply.text);
            const answer = check.safeParse(json);
            if (answer.success)
                return answer.data;
            wrong = json === undefined ? "it was not complete JSON" : issuesText(answer.error);
        }
        throw replyFault(this.model.endpoint, "gave no valid answer in two tries", wrong);
    }
}
