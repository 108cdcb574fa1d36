import { messageOf } from "../core/errors.js";
import { count } from "../core/text.js";
import { cannotWrite, isDiskFull } from "../journal/folder.js";
import { Journal } from "../journal/journal.js";
import { buildReport, keepBaseline } from "./assemble.js";
import { bounded } from "./bounded.js";
import { Budget } from "./budget.js";
import { runCritic } from "./critic.js";
import { failure, gravest, interruption } from "./endings.js";
import { replayFindings } from "./replays.js";
import { Stage } from "./stage.js";
import { Walks } from "./walks.js";
const CLOSING_SECONDS = 15;
/** One run: the walks, then the critic, then the replays. */
class Run {
    journal;
    options;
    walks;
    budget;
    /** Aborted by the user, or when the time is up. */
    signal;
    stage;
    constructor(journal, options) {
        this.journal = journal;
        this.options = options;
        this.budget = new Budget(options.limits);
        this.signal = AbortSignal.any([options.signal, this.budget.working]);
        this.walks = new Walks(journal, this.budget, options);
    }
    /** Never throws: whatever goes wrong is how the run ended. */
    async perform() {
        const { journal, options } = this;
        let ending;
        try {
            journal.reserveRoom();
            if (options.baseline)
                keepBaseline(journal, options.baseline);
            ending = await this.walk().catch((error) => this.endingFor(error));
            if (!options.dryRun && !options.signal.aborted)
                await this.review();
            return options.signal.aborted ? interruption(options.signal) : ending;
        }
        catch (error) {
            if (options.signal.aborted)
                return interruption(options.signal);
            return failure(isDiskFull(error) ? cannotWrite(journal.folder, error) : error);
        }
        finally {
            this.budget.close();
            await this.closeStage();
        }
    }
    async walk() {
        const { courses, dryRun } = this.options;
        const endings = [];
        for (const [done, course] of courses.entries()) {
            if (this.budget.walking.aborted || endings.at(-1)?.status === "error") {
                this.journal.note(`${count(courses.length - done, "walk")} of ${courses.length} never began.`);
                endings.push({ status: "step_limit", reason: messageOf(this.budget.walking.reason) });
                break;
            }
            endings.push(await this.walks.walk(await this.stageFor(course.conditions), course, this.signal));
            if (dryRun)
                break;
        }
        return endings.length > 0
            ? gravest(endings)
            : { status: "completed", reason: "This shard has nothing to explore." };
    }
    endingFor(error) {
        if (isDiskFull(error))
            throw error;
        const { working } = this.budget;
        if (working.aborted && this.stage)
            return { status: "step_limit", reason: messageOf(working.reason) };
        return failure(this.redacted(error));
    }
    /** The critic and the replays add to a run. If they fail, the report says so and the status stands. */
    async review() {
        const { journal, budget, signal } = this;
        const { minds, confirm, progress, a11y } = this.options;
        if (minds.critic) {
            const asking = AbortSignal.any([signal, budget.asking]);
            await runCritic(minds.critic, journal, { signal: asking, progress, spend: (usage) => budget.spend(usage) });
        }
        if (!confirm || !this.stage)
            return;
        const stageFor = (conditions) => this.stageFor(conditions);
        const replays = replayFindings({ journal, stageFor, setups: this.walks.setups, signal, progress, a11y });
        await bounded(replays, { what: "Replaying", signal }).catch((error) => {
            if (isDiskFull(error))
                throw error;
            journal.note(`Some findings were not replayed. ${this.redacted(signal.aborted ? signal.reason : error)}`);
        });
    }
    /** One target is open at a time. */
    async stageFor(conditions) {
        if (this.stage && JSON.stringify(this.stage.conditions) === JSON.stringify(conditions))
            return this.stage;
        this.signal.throwIfAborted();
        await this.closeStage();
        this.stage = await Stage.open(conditions, this.options);
        return this.stage;
    }
    async closeStage() {
        const closing = this.stage?.close() ?? Promise.resolve();
        this.stage = undefined;
        await bounded(closing, { what: "Closing the app", seconds: CLOSING_SECONDS }).catch((error) => this.options.progress(messageOf(error)));
    }
    redacted(error) {
        return this.stage?.main.driver.secrets.redact(messageOf(error)) ?? messageOf(error);
    }
}
/** Explores a target into a run folder. The report is written whatever happens. */
export async function explore(options) {
    const { folder, mission, target, minds, ignores } = options;
    const journal = Journal.begin(folder, { mission, target, planner: minds.name });
    const run = new Run(journal, options);
    const ending = await run.perform();
    journal.releaseRoom();
    try {
        journal.append("end", ending);
    }
    catch (error) {
        if (!isDiskFull(error))
            throw error;
    }
    journal.close();
    const report = await buildReport(folder, { ignores, ending }).catch((error) => {
        throw isDiskFull(error) ? cannotWrite(folder, error) : error;
    });
    return { report, preview: run.walks.previews[0] };
}
