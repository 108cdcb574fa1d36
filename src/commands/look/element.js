import { EXIT, ProofwalkError } from "../../core/errors.js";
export function shownNode(driver, node) {
    const { handle: _handle, parent: _parent, coveredBy: _coveredBy, ...facts } = node;
    return { ref: driver.refOf(node), ...facts };
}
export const boxText = ({ x, y, width, height }) => `at ${Math.round(x)},${Math.round(y)} size ${Math.round(width)}x${Math.round(height)}`;
/** The one element that a locator means now. */
export async function requireNode(driver, locator) {
    const resolution = await driver.resolve(locator);
    if (resolution.found && resolution.node)
        return resolution.node;
    const why = resolution.found
        ? "not_found: no element is at that point. Take a snapshot, and name one."
        : `${resolution.verdict}: ${resolution.summary} ${resolution.hint}`;
    throw new ProofwalkError(why, EXIT.notFound);
}
/** The answer to a query that not every executor has, or an error that names another way. */
export async function requireAnswer(driver, kind, ask, instead) {
    const answer = await driver.query(kind, ask);
    if (answer === undefined)
        throw new ProofwalkError(`This target cannot tell its ${kind}. ${instead}`);
    return answer;
}
/** Looking at an app that has died is no success. */
export const presenceExit = ({ presence }) => presence === "crashed" || presence === "exited" ? EXIT.appGone : presence === "frozen" ? EXIT.error : EXIT.ok;
