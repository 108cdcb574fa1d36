import { anthropicImage } from "../../models/clients/anthropic.js";
import { History } from "../model/conversation.js";
import { intentIn, ownTools } from "../model/own-tools.js";
import { say } from "../model/vocabulary.js";
import { ANTHROPIC_ACTIONS } from "./actions.js";
const OFF = { enabled: false };
function callOf({ id, name, input, toolset_name }) {
    return {
        id,
        name,
        builtIn: toolset_name === "computer",
        intent: intentIn(input),
        act: (hands) => say(ANTHROPIC_ACTIONS, name, input, hands),
    };
}
/** Results come first. The screen is in the last of them, or after it if that is an error, which may hold only text. */
function content({ results, text, picture }) {
    const screen = [{ type: "text", text }, anthropicImage(picture)];
    const shownIn = results.at(-1)?.failed ? undefined : results.at(-1);
    const answers = results.map((result) => ({
        type: "tool_result",
        tool_use_id: result.call.id,
        ...(result.call.builtIn && { toolset_name: "computer" }),
        ...(result.failed && { is_error: true }),
        content: [{ type: "text", text: result.text }, ...(result === shownIn ? screen : [])],
    }));
    return shownIn ? answers : [...answers, ...screen];
}
export function anthropicDialect(client) {
    return {
        endpoint: client.endpoint,
        units: "pixels",
        manual: "planner-tools",
        room: 6000,
        begin(system) {
            const history = new History(false);
            const tools = [
                { type: "computer_toolset_20260801", configs: { zoom: OFF, cursor_position: OFF, hold_key: OFF } },
                ...ownTools().map(({ parameters, ...tool }) => ({ ...tool, input_schema: parameters })),
            ];
            // The whole conversation is sent each turn. A cache spares most of its price, and is a copy on their servers.
            const cache = client.endpoint.store && { cache_control: { type: "ephemeral" } };
            return {
                get full() {
                    return history.full;
                },
                async send(message, signal) {
                    const said = { role: "user", content: content(message) };
                    const reply = await client.send({ system, tools, messages: history.before([said]), ...cache }, signal);
                    const blocks = reply.raw.content;
                    const calls = blocks.filter((block) => block.type === "tool_use").map(callOf);
                    const lacking = calls.some((call) => !call.id) || (reply.raw.stop_reason === "tool_use" && !calls[0]);
                    const flaw = reply.flaw ?? (lacking ? "the reply held an incomplete call" : undefined);
                    if (!flaw)
                        history.add([said, { role: "assistant", content: blocks }]);
                    return { ...reply, calls, flaw };
                },
            };
        },
    };
}
