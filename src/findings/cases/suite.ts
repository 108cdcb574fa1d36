// Runs a file of cases. They run side by side until one would write to a server; from that one on they take turns.
import type { Action } from "../../core/action.js";
import type { CaseResult, TestCase } from "../../core/cases.js";
import { quote } from "../../core/text.js";
import type { Run } from "../../run/run.js";
import { type CaseStart, type CaseTry, concludeCase, toSamePage, tryCase } from "./case-runner.js";

export interface SuiteOptions {
  workers: number;
  /** A fresh start restores the server's data too. */
  resets: boolean;
  onResult(testCase: TestCase, result: CaseResult): void;
}

/** The end of a case that wrote to a server. Its steps cannot be made again, so the cases `from` it go on from here. */
interface KeptEnd {
  copy: Run;
  lead: Action[];
  /** The Run that still stands there, until it makes another step. */
  live?: Run;
}

/** The steps that lead from a fresh start to the end of a case. */
export function stepsTo(name: string | undefined, cases: readonly TestCase[]): Action[] {
  const testCase = cases.find((each) => each.name === name);
  return testCase ? [...stepsTo(testCase.from, cases), ...testCase.steps] : [];
}

export class Suite {
  private readonly results = new Map<string, CaseResult>();
  private readonly ends = new Map<string, KeptEnd>();
  private readonly twins: Run[] = [];

  constructor(
    private readonly main: Run,
    private readonly cases: readonly TestCase[],
    private readonly options: SuiteOptions,
  ) {}

  async run(): Promise<void> {
    try {
      const done = await this.sideBySide();
      for (const testCase of this.cases.slice(done)) await this.inTurn(testCase);
    } finally {
      await Promise.allSettled(this.twins.map((twin) => twin.finish()));
    }
  }

  private finish(testCase: TestCase, result: CaseResult): void {
    this.results.set(testCase.name, result);
    this.options.onResult(testCase, result);
  }

  /** True if the case cannot begin, since the one that it is `from` did not pass. */
  private lacksItsStart(testCase: TestCase): boolean {
    const { name, requirement, from } = testCase;
    if (from === undefined || this.results.get(from)?.result === "pass") return false;
    this.finish(testCase, { name, requirement, from, result: "blocked", held: 0, seen: `${quote(from)} did not pass` });
    return true;
  }

  private async conclude(testCase: TestCase, start: CaseStart, first: CaseTry, hold: boolean, restart = start) {
    const again = () => tryCase(restart, testCase.steps, hold);
    this.finish(testCase, await concludeCase(testCase, { start, first, again, resets: this.options.resets }));
  }

  /** Gives how many of the first cases are done. Every write is held, so what is left over has changed nothing. */
  private async sideBySide(): Promise<number> {
    const { main, cases, options } = this;
    const wanted = options.resets || main.start.steps.length > 0 ? 1 : Math.min(options.workers, cases.length);
    for (let more = wanted - 1; more > 0; more--)
      this.twins.push(...[await main.fork({ fresh: true })].flatMap((twin) => twin ?? []));
    if (this.twins.length === 0) return 0;
    let [next, firstWriter] = [0, cases.length];
    const tries: Promise<unknown>[] = [];
    const conclusions = new Map<string | undefined, Promise<void>>();
    const work = async (run: Run): Promise<void> => {
      for (let testCase = cases[next]; testCase && next < firstWriter; testCase = cases[next]) {
        const [index, own, earlier] = [next++, testCase, stepsTo(testCase.from, cases)];
        const start = { run, earlier, lead: earlier };
        const earlierTries = [...tries];
        const tried = tryCase(start, own.steps, true).then((first) => {
          if (first.wrote) firstWriter = Math.min(firstWriter, index);
          return first;
        });
        tries.push(tried);
        const concluded = Promise.all([tried, ...earlierTries, conclusions.get(own.from)]).then(async ([first]) => {
          if (index < firstWriter && !this.lacksItsStart(own)) await this.conclude(own, start, first, true);
        });
        conclusions.set(own.name, concluded);
        await concluded;
      }
    };
    const ended = await Promise.allSettled([main, ...this.twins].map(work));
    for (const each of ended) if (each.status === "rejected") throw each.reason;
    return firstWriter;
  }

  private startOf(name: string | undefined): CaseStart & { end?: KeptEnd } {
    const earlier = stepsTo(name, this.cases);
    const end = this.ends.get(name ?? "");
    if (end) return { run: end.copy, earlier, lead: end.lead, isCopy: true, end };
    const testCase = this.cases.find((each) => each.name === name);
    if (!testCase) return { run: this.main, earlier, lead: [] };
    const { end: _end, ...before } = this.startOf(testCase.from);
    return { ...before, earlier, lead: [...before.lead, ...testCase.steps] };
  }

  private async inTurn(testCase: TestCase): Promise<void> {
    if (this.lacksItsStart(testCase)) return;
    const { end, ...fresh } = this.startOf(testCase.from);
    const start = end?.live ? { ...fresh, run: end.live, lead: [] } : fresh;
    const atStart = end?.live !== undefined;
    for (const each of this.ends.values()) if (each.live === start.run) each.live = undefined;
    const first = await tryCase(start, testCase.steps, false, atStart);
    await this.conclude(testCase, start, first, false, fresh);
    const isStart = !first.stop && this.cases.some(({ from }) => from === testCase.name);
    const copy = isStart && first.wrote && !this.options.resets ? await start.run.fork() : undefined;
    if (!copy) return;
    this.twins.push(copy);
    this.ends.set(testCase.name, { copy, lead: await toSamePage(start.run), live: start.run });
  }
}
