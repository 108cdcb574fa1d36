import { CHECKS } from "./checks.js";
import { Court } from "./probe/court.js";
import { probeTree } from "./probe/native.js";
import { sweep } from "./probe/sweep.js";
export { judgeLayout } from "./judge.js";
const MAX_DEFECTS = 30;
const forAll = (why) => CHECKS.map(({ kind }) => ({ kind, why }));
/** Measures the live app for the checks of geometry, and leaves the screen as it was. */
export async function probeLayout(driver, options) {
    const { queries } = driver.executor;
    const { viewport, presence, dialog } = options.observation;
    if (presence !== "running" || dialog)
        return { cases: [], skipped: forAll("the app was not there to be measured") };
    const unswept = options.sweep && !queries.resize ? forAll("this target cannot be swept: its width is fixed") : [];
    if (!queries.scenes) {
        const { cases, skipped } = await probeTree(driver, options.observation);
        return { cases, skipped: [...skipped, ...unswept] };
    }
    const court = new Court(driver, options);
    const survey = await court.survey();
    const skipped = survey.cut ? forAll("the page is too large or too deep to be measured to its end") : [];
    let cases = [];
    for (const [index, suspects] of [...survey.suspects.values()].entries()) {
        const kind = suspects[0]?.kind;
        if (index >= MAX_DEFECTS && kind)
            skipped.push({ kind, why: `only the ${MAX_DEFECTS} gravest suspects of a screen are tried` });
        const found = index < MAX_DEFECTS && (await court.hear(suspects, viewport));
        if (found)
            cases.push(found);
    }
    skipped.push(...unswept);
    if (options.sweep && queries.resize) {
        const swept = await sweep(driver, court, { viewport, survey, cases });
        cases = swept.cases;
        if (swept.shortfall)
            skipped.push(...forAll(swept.shortfall));
    }
    for (const kind of court.unseen)
        skipped.push({ kind, why: "a suspect lay where no picture could be taken" });
    return { cases, skipped: [...new Map(skipped.map((one) => [one.kind + one.why, one])).values()] };
}
