export const MAX_REQUEST_BYTES = 8_000_000;
/** Settings that follow the caller into the helper, so that a key set after `session open` still counts. */
export const CALLER_SETTING = /^(PROOFWALK_(MODEL|CRITIC|BASE_URL|\w*KEY)|OPENAI_|ANTHROPIC_|GEMINI_|GOOGLE_)/;
export function send(socket, message) {
    if (socket.writable)
        socket.write(`${JSON.stringify(message)}\n`);
}
/** Calls `onMessage` for each line. Anything that is not JSON, or is longer than `limit`, ends the connection. */
export function receive(socket, onMessage, limit = Infinity) {
    let pending = "";
    socket.setEncoding("utf8").on("data", (chunk) => {
        const [first = "", ...later] = chunk.split("\n");
        const lines = [pending + first, ...later];
        pending = lines.pop() ?? "";
        try {
            if (pending.length > limit)
                throw new RangeError("too long");
            for (const line of lines)
                onMessage(JSON.parse(line));
        }
        catch {
            socket.destroy();
        }
    });
}
