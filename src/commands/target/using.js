import { openFlags, openOptionsOf, requireTarget, targetFlags } from "./flags.js";
/** The input of a command that works on an open app. */
export const appFlags = { ...targetFlags, ...openFlags };
/** Has the command's target open for the length of `work`. */
export async function usingApp(input, context, work) {
    const lease = await context.open(requireTarget(input, context), await openOptionsOf(input, context));
    try {
        return await work(lease.driver, lease);
    }
    finally {
        await lease.release();
    }
}
