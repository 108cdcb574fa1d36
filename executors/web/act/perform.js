export const VERBS = [];
export async function perform(_visit, action, _options) {
    return { status: "not_delivered", detail: `${action.verb} is not supported` };
}
