import { messageOf, ProofwalkError } from "../../core/errors.js";
import { Secrets } from "../../core/secrets.js";
import { parseTarget } from "../target/parse.js";
import { variablesIn } from "../variables.js";
/** Opens any target but `@session`. Secrets may stand in its address and in its capabilities. */
export async function openDriver(written, options, { ports, cwd, ask }) {
    const secrets = new Secrets(await ask(variablesIn([written, options.capabilities, options.connect, options.url])));
    try {
        const target = parseTarget(secrets.expand(written), cwd);
        const capabilities = options.capabilities &&
            JSON.parse(JSON.stringify(options.capabilities), (_, value) => typeof value === "string" ? secrets.expand(value) : value);
        const expanded = (text) => text && secrets.expand(text);
        const progress = (line) => options.progress?.(secrets.redact(line));
        const filled = {
            ...options,
            capabilities,
            connect: expanded(options.connect),
            url: expanded(options.url),
            progress,
        };
        const opening = ports.platform(target.kind).then((platform) => platform.open(target, filled));
        const [executor, { createDriver }] = await Promise.all([opening, import("../../step/driver.js")]);
        return createDriver(executor, { secrets, remember: true });
    }
    catch (error) {
        throw withoutSecrets(error, secrets);
    }
}
export function withoutSecrets(error, secrets) {
    if (secrets.values.length === 0)
        return error;
    return new ProofwalkError(secrets.redact(messageOf(error)), error instanceof ProofwalkError ? error.exit : undefined);
}
