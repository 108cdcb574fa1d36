import { z } from "zod";
import { userMessage } from "../../models/clients/openai.js";
import { jsonIn } from "../../models/json-reply.js";
import { dataUrl } from "../../models/picture.js";
import { History } from "../model/conversation.js";
import { intentIn, OWN_TOOLS, ownTools } from "../model/own-tools.js";
import { say } from "../model/vocabulary.js";
import { OPENAI_ACTIONS } from "./actions.js";
const batchSchema = z.array(z.looseObject({ type: z.string() })).min(1);
function callsIn(item) {
    if (item.type === "function_call") {
        const { call_id: id, name } = item;
        const input = jsonIn(String(item.arguments));
        return [{ id, name, builtIn: false, intent: intentIn(input), act: (hands) => say(OWN_TOOLS, name, input, hands) }];
    }
    if (item.type !== "computer_call")
        return [];
    // Typed as required, and absent in real traffic.
    const checks = item.pending_safety_checks ?? [];
    const question = checks.map((check) => check.message || check.code || "It gives no reason.").join(" ");
    return [
        {
            id: item.call_id,
            name: "computer",
            builtIn: true,
            ...(checks.length > 0 && { checks, question }),
            act(hands) {
                const actions = batchSchema.parse(item.actions ?? (item.action && [item.action]));
                for (const action of actions)
                    say(OPENAI_ACTIONS, action.type, action, hands);
            },
        },
    ];
}
/**
 * A computer call is answered by a picture alone, so its verdicts follow in a message. Beside this tool only the first
 * message may hold a picture, so after one of our functions the model gets the legend and must ask to look.
 */
function answers({ results, text, picture }) {
    const output = { type: "computer_screenshot", image_url: dataUrl(picture), detail: "original" };
    const outputs = results.map(({ call, text: result }) => {
        if (!call.builtIn)
            return { type: "function_call_output", call_id: call.id, output: result };
        return { type: "computer_call_output", call_id: call.id, output, acknowledged_safety_checks: call.checks };
    });
    const verdicts = results.filter(({ call }) => call.builtIn).map((result) => result.text);
    const lead = verdicts.length > 0 ? verdicts : ["Take a screenshot to see the screen as it is now."];
    return [...outputs, userMessage([...lead, text].join("\n\n"))];
}
export function openAiDialect(client) {
    const { endpoint } = client;
    const { store } = endpoint;
    return {
        endpoint,
        units: "pixels",
        manual: "planner-tools",
        room: 6000,
        begin(instructions) {
            const history = new History(store);
            const tools = [
                { type: "computer" },
                ...ownTools().map((tool) => ({ type: "function", strict: true, ...tool })),
            ];
            // Reasoning that the service does not keep can only be sent back in its encrypted form.
            const include = store ? undefined : ["reasoning.encrypted_content"];
            return {
                get full() {
                    return history.full;
                },
                async send(message, signal) {
                    const said = message.results.length > 0 ? answers(message) : [userMessage(message.text, message.picture)];
                    const input = history.before(said);
                    const request = { instructions, tools, input, store, include, previous_response_id: history.previous };
                    const reply = await client.send(request, signal);
                    const { output, id } = reply.raw;
                    const calls = output.flatMap(callsIn);
                    const lacking = calls.some((call) => !call.id) || (store && calls.length > 0 && !id);
                    const flaw = reply.flaw ?? (lacking ? "the reply held an incomplete call" : undefined);
                    if (!flaw)
                        history.add([...said, ...output], id);
                    return { ...reply, calls, flaw };
                },
            };
        },
    };
}
