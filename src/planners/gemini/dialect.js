import { z } from "zod";
import { geminiImage } from "../../models/clients/gemini.js";
import { History } from "../model/conversation.js";
import { intentIn, OWN_TOOLS, ownTools } from "../model/own-tools.js";
import { say } from "../model/vocabulary.js";
import { GEMINI_ACTIONS } from "./actions.js";
const safetySchema = z.object({ decision: z.string().catch(""), explanation: z.string().catch("") });
function safetyOf(decided) {
    if (decided === undefined || decided === null)
        return {};
    const { decision, explanation } = safetySchema.catch({ decision: "", explanation: "" }).parse(decided);
    const why = explanation || "It gives no reason.";
    return decision === "require_confirmation" ? { question: why } : { blocked: why };
}
function callOf({ id, name, arguments: input }) {
    return {
        id,
        name,
        builtIn: !Object.hasOwn(OWN_TOOLS, name),
        intent: intentIn(input),
        ...safetyOf(input?.safety_decision),
        act: (hands) => say(GEMINI_ACTIONS, name, input, hands),
    };
}
function answers({ results, text, picture, location }) {
    return results.map(({ call, failed, text: result }, index) => {
        const last = index === results.length - 1;
        const body = {
            url: location,
            [failed ? "error" : "result"]: result,
            ...(last && { now: text }),
            ...(call.question !== undefined && { safety_acknowledgement: true }),
        };
        return {
            type: "function_result",
            call_id: call.id,
            name: call.name,
            ...(failed && { is_error: true }),
            result: [{ type: "text", text: JSON.stringify(body) }, ...(last || call.builtIn ? [geminiImage(picture)] : [])],
        };
    });
}
export function geminiDialect(client) {
    const { endpoint } = client;
    const { store } = endpoint;
    return {
        endpoint,
        units: "grid",
        manual: "planner-tools",
        room: 6000,
        begin(system_instruction, environment) {
            const history = new History(store);
            // These two would leave the app under test.
            const excluded = environment === "mobile" && { excluded_predefined_functions: ["open_app", "list_apps"] };
            const tools = [
                { type: "computer_use", environment, ...excluded },
                ...ownTools().map((tool) => ({ type: "function", ...tool })),
            ];
            return {
                get full() {
                    return history.full;
                },
                async send(message, signal) {
                    const opens = message.results.length === 0;
                    const content = [{ type: "text", text: message.text }, geminiImage(message.picture)];
                    const said = opens ? [{ type: "user_input", content }] : answers(message);
                    const input = opens ? content : history.before(said);
                    const request = { system_instruction, tools, input, store, previous_interaction_id: history.previous };
                    const { steps, ...reply } = await client.send(request, signal);
                    const calls = steps.filter((step) => step.type === "function_call").map(callOf);
                    const lacking = calls.some((call) => !call.id || !call.name) || (store && calls.length > 0 && !reply.raw.id);
                    const waiting = reply.raw.status === "requires_action" && calls.length === 0;
                    const flaw = reply.flaw ?? (lacking || waiting ? "the reply held an incomplete call" : undefined);
                    if (!flaw)
                        history.add([...said, ...steps.filter((step) => step.type !== "user_input")], reply.raw.id);
                    return { ...reply, calls, flaw };
                },
            };
        },
    };
}
