import type { Command } from "./command.js";
import { capture } from "./look/capture.js";
import { snapshot } from "./look/snapshot.js";
import { proofCommands } from "./proof/index.js";
import { runCommands } from "./run/index.js";
import { act } from "./steps/act.js";
import { verbs } from "./steps/verbs/index.js";

const table = [...runCommands, snapshot, capture, act, ...verbs, ...proofCommands] as const;

/** Each record with its own types, for the library. */
export type TypedCommand = (typeof table)[number];

export const commands = table as readonly unknown[] as readonly Command[];
