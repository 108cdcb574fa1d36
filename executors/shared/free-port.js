import { createServer } from "node:net";
/** A loopback port that was free a moment ago, for a program that cannot choose its own. */
export function freePort() {
    return new Promise((resolve, reject) => {
        const server = createServer().on("error", reject);
        server.listen(0, "127.0.0.1", () => {
            const { port } = server.address();
            server.close(() => resolve(port));
        });
    });
}
