import { ProofwalkError } from "../../../src/core/errors.js";
export async function loadFirstPage(context, url) {
    const { tab } = context;
    const { errorText } = await tab.session.send("Page.navigate", { url });
    if (errorText && !/HTTP_RESPONSE/.test(errorText))
        throw new ProofwalkError(`${url} cannot be reached (${errorText}). Check that its server runs.`);
    await tab.until(() => !tab.loading || tab.dialog || tab.gone, 15_000);
}
