export const rejected = (guard, summary, hint) => ({
    verdict: "rejected",
    guard,
    summary,
    hint,
});
