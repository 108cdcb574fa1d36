import { variablesIn } from "../../core/template.js";
import type { Command, Reply } from "../command.js";
import type { Caller } from "../context.js";
import { snapshot } from "../look/snapshot.js";
import { turn } from "../mission/commands.js";
import { newRunFolder } from "../session/pool.js";
import { requireSession } from "../session/records.js";
import { chosenTarget, openFlagsIn } from "../target/flags.js";
import { portableTarget } from "../target/parse.js";
import { validate } from "../validate.js";
import { CommandContext } from "./command-context.js";
import type { Runner } from "./runner.js";

type CommandInput = Record<string, unknown>;

/** The target that a command is about, as its user wrote it. */
export async function targetOf(command: Command, given: unknown, caller: Caller, runner: Runner) {
  return findTarget(command, checked(command, given), contextFor(caller, runner));
}

function contextFor(caller: Caller, runner: Runner): CommandContext {
  const context: CommandContext = new CommandContext(caller, runner, (name, maxChars): Promise<Reply> => {
    const target = `@${name}`;
    return context.sessions.find(name)?.explore
      ? execute(turn as Command, { target }, caller, runner)
      : execute(snapshot as Command, { target, maxChars }, caller, runner);
  });
  return context;
}

const strict = new WeakMap<Command, Command["input"]>();

/** Over MCP and in the library, a misspelt key must not pass unseen. */
function strictInput(command: Command): Command["input"] {
  const schema = strict.get(command) ?? command.input.strict();
  strict.set(command, schema);
  return schema;
}

function checked(command: Command, given: unknown): CommandInput {
  return validate(strictInput(command), given, { label: command.name, keys: Object.keys(command.input.shape) });
}

function findTarget(command: Command, input: CommandInput, context: CommandContext) {
  if (command.targetOf) return command.targetOf(input, context);
  return "session" in command.input.shape ? chosenTarget(input, context.cwd) : undefined;
}

async function runHere(command: Command, input: CommandInput, context: CommandContext): Promise<Reply> {
  try {
    context.signal.throwIfAborted();
    await context.variables(variablesIn(input));
    const data = await command.run(input, context);
    const text = [command.render(data, input), ...context.notices].join("\n");
    return { exit: command.exit?.(data, input) ?? 0, text, data };
  } catch (error) {
    // An address may hold a secret before any app is open.
    const secrets = context.secrets ?? new (await import("../../core/secrets.js")).Secrets();
    throw secrets.redactError(error);
  }
}

/** Checks a command's input, and runs it where its target is: here, or in a session's helper. */
export async function execute(command: Command, given: unknown, caller: Caller, runner: Runner): Promise<Reply> {
  const input = checked(command, given);
  const context = contextFor(caller, runner);
  const found = findTarget(command, input, context);
  // No needless await before a command takes its turn: calls must queue in the order in which they came.
  const target = found instanceof Promise ? await found : found;
  const { pool, helpers, keepsTargets } = runner;
  if (target?.startsWith("@") && !pool?.holds(target)) {
    const { name } = requireSession(target.slice(1));
    return helpers.call(name, { command: command.name, input: given }, caller);
  }
  const fresh = command.group === "explore" || command.fresh;
  if (!target || !pool || (!target.startsWith("@") && (fresh || !keepsTargets)))
    return runHere(command, input, context);
  const key = portableTarget(target, caller.cwd);
  return pool.inTurn(key, async () => {
    const isNew = !pool.holds(key);
    if (isNew && key.startsWith("@")) requireSession(key.slice(1));
    if (isNew) {
      const place = { cwd: caller.cwd, folder: newRunFolder(key) };
      pool.add(key, { schema_version: 1, name: key, target, flags: openFlagsIn(input), checks: "paused", ...place });
    }
    context.held = { target, key, strict: command.group !== "explore" };
    try {
      return await runHere(command, input, context);
    } finally {
      if (isNew && !pool.isAwake(key)) pool.forget(key);
    }
  });
}
