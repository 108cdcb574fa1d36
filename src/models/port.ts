import type { Diagnosis } from "../core/executor.js";
import type { Finding } from "../core/finding.js";
import type { Critic, Planner } from "../core/planner.js";
import type { VisionModel } from "./vision.js";

/** The same four settings come from flags and from proofwalk.config.json. */
export interface ModelSettings {
  /** `scout`, or `gemini`, `openai`, `anthropic`, `local`, `claude-code` or `codex`, with an optional `:<id>`. */
  model?: string;
  /** `off`, or a provider with an optional `:<id>`. */
  critic?: string;
  baseUrl?: string;
  /** False keeps the conversation off the provider's servers. */
  store?: boolean;
}

export interface ModelRequest {
  /** Only what the user really passed: these beat the environment, which beats `config`. */
  flags: ModelSettings;
  config?: ModelSettings;
  /** Asks a person on a terminal. Absent where there is none. */
  confirm?: (question: string) => Promise<boolean>;
  /** Takes a line of progress, such as a wait before a retry. */
  onProgress?: (line: string) => void;
}

export interface VisualVerdict {
  state: "still_there" | "fixed" | "unclear";
  reason: string;
}

/** Asks whether a critic's finding still shows. `png` has its place before and after, side by side. */
export type VisualJudge = (
  finding: Pick<Finding, "id" | "summary" | "expected">,
  png: Buffer,
  signal: AbortSignal,
) => Promise<VisualVerdict>;

export interface ChosenModels {
  /** Absent when the scout plans. It holds one conversation, so it serves one run. */
  planner?: Planner;
  /** The model of the planner, for single questions. */
  model?: VisionModel;
  /** Absent when the critic is off. */
  critic?: Critic & { recheck: VisualJudge };
  /** The first line of progress: which planner and critic are used, and where the screenshots go. */
  announcement: string;
}

/** What commands know of models. A bad choice or a missing key is a ProofwalkError. Choosing sends nothing. */
export interface Models {
  choose(request: ModelRequest): Promise<ChosenModels>;
  /** A critic alone, for a saved run. */
  chooseCritic(request: ModelRequest): Promise<Omit<ChosenModels, "planner" | "model">>;
  /** With `live`, it makes one small call to each configured provider. */
  doctor(request: ModelRequest & { live: boolean }): Promise<Diagnosis[]>;
  /** Puts a key in the system's key store, or takes it out, and says what came of it. */
  saveKey(provider: string, key: string): Promise<string>;
  removeKey(provider: string): Promise<string>;
}
