import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import type { Usage } from "../../core/planner.js";
import { AGENTS, type AgentChoice, pictureLimits } from "../catalog.js";
import { ModelError, quoteServiceText } from "../errors.js";
import { jsonIn } from "../json-reply.js";
import type { PictureLimits } from "../picture.js";
import type { VisionModel, VisionReply, VisionRequest } from "../vision.js";

/** How one agent's command line is asked a question. */
export interface AgentProtocol {
  /** `files` are written to the empty folder that the program is started in. */
  command(
    question: VisionRequest,
    folder: string,
  ): { args: string[]; input: string; files: Record<string, string | Buffer> };
  /** Reads the JSON lines that it printed. `error` is the last failure that it told of, even one that it was retrying. */
  read(events: unknown[]): { answer?: { text: string; usage: Usage }; error?: string };
}

const PROGRESS_MS = 30_000;
const NOT_SIGNED_IN = /\b401\b|not (logged|signed) in|\/login|authenticat|unauthorized|sign in again|invalid api key/i;
const OVER_LIMIT = /\b429\b|rate.?limit|(usage|session|weekly|spend) limit|your limit|quota|credit balance|billing/i;
const TOO_OLD = /unknown option|unexpected argument/i;

/**
 * A coding agent as a vision model. Each question starts the user's own program once, in an empty folder, with its
 * tools turned off: text on a screen is untrusted, so it must not reach an agent that can run commands or read files.
 */
export class AgentClient implements VisionModel {
  readonly boxStyle = { units: "pixels", first: "x" } as const;
  readonly limits: PictureLimits;

  constructor(
    readonly endpoint: AgentChoice,
    private readonly protocol: AgentProtocol,
    private readonly timeoutMs: number,
    private readonly onProgress?: (line: string) => void,
  ) {
    this.limits = pictureLimits(endpoint);
  }

  async ask(question: VisionRequest, signal: AbortSignal): Promise<VisionReply> {
    const { title, program } = AGENTS[this.endpoint.provider];
    const folder = await mkdtemp(join(tmpdir(), "proofwalk-agent-"));
    let waited = 0;
    const progress = setInterval(
      () => this.onProgress?.(`Waiting for ${title}, ${(++waited * PROGRESS_MS) / 1000} s so far.`),
      PROGRESS_MS,
    );
    try {
      const { args, input, files } = this.protocol.command(question, folder);
      for (const [name, content] of Object.entries(files)) await writeFile(join(folder, name), content);
      const model = this.endpoint.model ? [`--model=${this.endpoint.model}`] : [];
      const result = await execa(program, [...args, ...model], {
        ...{ input, cwd: folder, timeout: Math.round(this.timeoutMs), cancelSignal: signal, reject: false },
        // With this set, as it is when Claude Code started proofwalk, Claude Code takes itself for a nested session.
        env: { CLAUDECODE: undefined },
      });
      signal.throwIfAborted();
      const { answer, error } = this.protocol.read(result.stdout.split("\n").map(jsonIn));
      if (answer) return { ...answer, raw: answer.text };
      const complaint = result.stderr.split("\n").filter((line) => line.trim() && !line.startsWith("WARNING"));
      throw this.failure(error ?? (complaint.join(" ") || result.originalMessage || ""), result.timedOut);
    } finally {
      clearInterval(progress);
      await rm(folder, { recursive: true, force: true, maxRetries: 3 });
    }
  }

  private failure(message: string, timedOut: boolean): ModelError {
    const { title, program, login, npm } = AGENTS[this.endpoint.provider];
    const said = message && ` (${quoteServiceText(message, this.endpoint)})`;
    if (NOT_SIGNED_IN.test(message))
      return new ModelError("setup", `${title} is not signed in${said}`, `Run "${login}", and try again.`);
    if (OVER_LIMIT.test(message))
      return new ModelError(
        "setup",
        `${title} is over its usage limit${said}`,
        "Wait until it resets, or choose another --model.",
      );
    if (timedOut) {
      const remedy = `Check that "${program}" works by itself, or raise PROOFWALK_MODEL_TIMEOUT.`;
      return new ModelError(
        "transient",
        `${title} stalled, with no answer in ${this.timeoutMs / 1000} s${said}`,
        remedy,
      );
    }
    if (TOO_OLD.test(message))
      return new ModelError(
        "setup",
        `${title} does not take an option that proofwalk needs${said}`,
        `Update ${npm} and proofwalk.`,
      );
    return new ModelError("request", `${title} gave no answer${said}`, `Check that "${program}" works by itself.`);
  }
}
