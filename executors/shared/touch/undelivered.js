import { ProofwalkError } from "../../../src/core/errors.js";
import { quote } from "../../../src/core/text.js";
/** Ends an action from wherever it finds that it cannot go on. `perform` returns the delivery that it carries. */
export class Undelivered extends ProofwalkError {
    delivery;
    constructor(delivery) {
        super([delivery.detail, "hint" in delivery ? delivery.hint : ""].filter(Boolean).join(" "));
        this.delivery = delivery;
    }
}
export const notDelivered = (detail, hint) => new Undelivered({ status: "not_delivered", detail, hint });
export const intercepted = (detail, hint) => new Undelivered({ status: "intercepted", detail, hint });
export const rejected = (guard, detail, hint) => new Undelivered({ status: "rejected", guard, detail, hint });
export const unsupported = (detail, hint) => rejected("unsupported", detail, hint);
export const inDoubt = (detail) => new Undelivered({ status: "unknown", detail });
/** The output of a tool that sent something. One that ran out of time may have sent it all the same. */
export function sent(result, hint) {
    if (result.timedOut)
        throw inDoubt(result.problem);
    if (!result.ok)
        throw notDelivered(result.problem, hint);
    return result.stdout;
}
/** Looks up a user's word in a table of those that a device knows. */
export function pick(table, word, what) {
    const key = Object.keys(table).find((known) => known.toLowerCase() === word.toLowerCase());
    if (key !== undefined)
        return table[key];
    throw unsupported(`There is no ${what} ${quote(word, 40)} here.`, `Use one of: ${Object.keys(table).join(", ")}.`);
}
/** Changes a setting unless it holds already, and reads it back. */
export async function change(wanted, read, write) {
    if ((await read()) === wanted)
        return { status: "delivered", readBack: { matches: true, already: true, value: wanted } };
    await write();
    const value = await read();
    return { status: "delivered", readBack: { matches: value === wanted, value } };
}
/** A tool would take anything else for an option or a file. */
export function deepLink(url) {
    if (/^[a-z][a-z\d+.-]*:/i.test(url))
        return url;
    throw notDelivered(`${quote(url, 80)} is not a link.`, "Start it with a scheme, such as myapp:// or https://.");
}
/** A bundle id or a package name, which is then safe on a command line. */
export function appId(id) {
    if (/^[a-z\d][\w.-]*$/i.test(id))
        return id;
    throw notDelivered(`${quote(id, 80)} is not an app's id.`, "One looks like com.example.app.");
}
