export const NO_USAGE = { inputTokens: 0, outputTokens: 0, calls: 0 };
export function addUsage(a, b) {
    return {
        inputTokens: a.inputTokens + b.inputTokens,
        outputTokens: a.outputTokens + b.outputTokens,
        calls: a.calls + b.calls,
    };
}
const sum = (counts) => counts.reduce((total, count) => total + (count ?? 0), 0);
/** One call's usage, from the counts that its provider gives apart or leaves out. */
export const usageOf = (input, output) => ({
    inputTokens: sum(input),
    outputTokens: sum(output),
    calls: 1,
});
