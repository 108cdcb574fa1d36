import { existsSync } from "node:fs";
import { resolve } from "node:path";
import type { Command } from "../../commands/command.js";
import type { Caller } from "../../commands/context.js";
import { fieldsOf } from "../../commands/fields.js";
import { readJourney } from "../../commands/files/journey.js";
import { newPicturePath } from "../../commands/look/picture.js";
import { parseSteps } from "../../commands/steps/parse.js";
import { chosenTarget } from "../../commands/target/flags.js";
import { portableTarget } from "../../commands/target/parse.js";
import type { Action } from "../../core/action.js";
import { ProofwalkError } from "../../core/errors.js";
import { packageVersion } from "../../core/paths.js";
import { variablesIn } from "../../core/template.js";
import { oneLine } from "../../core/text.js";
import { OUTPUT_KEYS, type RelayRequest } from "./messages.js";

type RelayedInput = Record<string, unknown>;

const cannot = (command: Command, why: string) =>
  new ProofwalkError(
    `${command.name} cannot be relayed to PROOFWALK_HOST: ${why}. Run it on the host, or unset PROOFWALK_HOST.`,
  );

function filesOf(action: Action): string[] {
  if (action.verb === "upload") return action.files;
  if (action.verb === "app" && action.op === "install") return [action.id ?? ""];
  return action.verb === "push" && !action.payload.trimStart().startsWith("{") ? [action.payload] : [];
}

/** The arguments that name something to read on this machine. */
export function localFiles(command: Command, input: RelayedInput, cwd: string): string[] {
  const reads = fieldsOf(command).filter(
    ({ key, value }) => !["journey", "setup", ...OUTPUT_KEYS].includes(key) && /FILE|DIR|RUN|PAYLOAD/.test(value),
  );
  const steps = Array.isArray(input.steps) ? parseSteps(input.steps).flatMap(filesOf) : [];
  const named = reads.flatMap(({ key }) => input[key] ?? []).map(String);
  return [...steps, ...named.filter((path) => existsSync(resolve(cwd, path)))];
}

/** The command as the host can run it: with the remembered target, the journeys and the variables of this machine. */
export async function relayRequestOf(command: Command, given: RelayedInput, caller: Caller): Promise<RelayRequest> {
  const input = { ...given };
  const journeys: RelayRequest["journeys"] = {};
  const files = localFiles(command, input, caller.cwd);
  let ownTarget: string | undefined;
  for (const key of ["journey", "setup"] as const) {
    if (typeof input[key] !== "string") continue;
    const journey = await readJourney(input[key], caller);
    journeys[key] = journey;
    ownTarget = journey.target;
    files.push(...journey.steps.flatMap(filesOf));
  }
  if ("udid" in command.input.shape && !(input.udid ?? input.bundle ?? input.session ?? ownTarget)) {
    input.target = chosenTarget(input, caller.cwd);
  }
  const target = typeof input.target === "string" ? input.target : ownTarget;
  if (target && portableTarget(target, caller.cwd).startsWith("file:")) files.push(target);
  if (files[0] !== undefined) throw cannot(command, `it reads ${oneLine(files[0])} on this machine`);
  if (command.name === "session open" && input.out)
    throw cannot(command, "its journal stays on the host, so --out has no meaning");
  if (command.name === "capture" || input.highlight) input.out ??= newPicturePath();

  const names = variablesIn([input, journeys]);
  const read = await caller.variables(names);
  const variables = Object.fromEntries(
    names.flatMap((name) => (read(name) === undefined ? [] : [[name, read(name) ?? ""]])),
  );
  return { version: packageVersion(), command: command.name, input, variables, journeys };
}
