import { caseCommands } from "./cases/index.js";
import type { Command } from "./command.js";
import { githubCommands } from "./github/commands.js";
import { capture } from "./look/capture.js";
import { check } from "./look/check.js";
import { at, find } from "./look/find.js";
import { inspect } from "./look/inspect.js";
import { logs, source, stateGet } from "./look/read.js";
import { snapshot } from "./look/snapshot.js";
import { proofCommands } from "./proof/index.js";
import { runCommands } from "./run/index.js";
import { script } from "./script.js";
import { sessionCommands } from "./session/commands.js";
import { noteCommands } from "./session/note.js";
import { init } from "./setup/init.js";
import { keyCommands } from "./setup/keys.js";
import { doctor, list, powerCommands } from "./setup/machine.js";
import { mcp } from "./setup/mcp.js";
import { skillInstall } from "./setup/skill.js";
import { act } from "./steps/act.js";
import { run } from "./steps/run.js";
import { verbs } from "./steps/verbs/index.js";

const table = [
  ...runCommands,
  ...caseCommands,
  snapshot,
  find,
  at,
  capture,
  check,
  inspect,
  source,
  logs,
  stateGet,
  list,
  act,
  run,
  script,
  ...verbs,
  ...powerCommands,
  ...sessionCommands,
  ...noteCommands,
  ...proofCommands,
  init,
  doctor,
  ...keyCommands,
  mcp,
  skillInstall,
  ...githubCommands,
] as const;

/** Each record with its own types, for the library. */
export type TypedCommand = (typeof table)[number];

export const commands = table as readonly unknown[] as readonly Command[];
