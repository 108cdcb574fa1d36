import { messageOf, ProofwalkError, usageError } from "../../../src/core/errors.js";
import { Connection, ignore, within } from "./cdp.js";
import { findBrowser } from "./find.js";
import { launch } from "./launch.js";
import { passingFolder, profileFolder } from "./profile.js";
const START_MS = 90_000;
/** A running browser, shared by a target and its twins. It ends when the last of them lets go. */
export class Browser {
    transport;
    connection;
    version;
    folder;
    /** Who takes the new tabs and workers of each browser context. `undefined` is the profile's own context. */
    owners = new Map();
    /** Called once the browser has been let go of. */
    onEnd;
    users = 1;
    constructor(transport, connection, version, 
    /** Absent for a remote browser. */
    folder) {
        this.transport = transport;
        this.connection = connection;
        this.version = version;
        this.folder = folder;
        const { root } = connection;
        root.on("Target.attachedToTarget", ({ sessionId, targetInfo }) => {
            const session = connection.session(sessionId);
            const owner = this.owners.get(targetInfo.browserContextId) ?? this.owners.get(undefined);
            if (owner)
                return owner({ ...targetInfo, session });
            session.send("Runtime.runIfWaitingForDebugger").catch(ignore);
            root.send("Target.detachFromTarget", { sessionId }).catch(ignore);
        });
        const filter = ["page", "service_worker", "shared_worker"].map((type) => ({ type }));
        root
            .send("Target.setAutoAttach", { autoAttach: true, waitForDebuggerOnStart: true, flatten: true, filter })
            .catch(ignore);
    }
    static async over(transport, folder) {
        const connection = new Connection(transport);
        const version = await within(START_MS, connection.root.send("Browser.getVersion").catch(ignore));
        if (version)
            return new Browser(transport, connection, version, folder);
        const reason = connection.lost ?? "it did not answer";
        await transport.close();
        throw new Error(reason);
    }
    static async start(options) {
        if (options.connect) {
            if (options.profile)
                throw usageError("A remote browser cannot use --profile. Use --storage-state instead.");
            const { connect } = await import("./connect.js");
            return connect(options.connect, (transport) => Browser.over(transport));
        }
        const { path } = await findBrowser();
        const folder = options.profile ? profileFolder(options.profile) : passingFolder();
        const attempt = (sandbox) => Browser.over(launch(path, folder, { ...options, sandbox }), folder);
        try {
            // The sandbox cannot be had as root, nor in most containers.
            return await attempt(process.getuid?.() !== 0).catch((error) => {
                if (!/sandbox/i.test(messageOf(error)))
                    throw error;
                options.progress?.("The browser's sandbox is not available here, so it runs without one.");
                return attempt(false);
            });
        }
        catch (error) {
            folder.release();
            const remedy = options.headed ? "Leave out --headed if there is no display" : "Check that it runs";
            throw new ProofwalkError(`${path} did not start (${messageOf(error)}). ${remedy}, or set PROOFWALK_BROWSER.`);
        }
    }
    get endsWithRelease() {
        return this.users === 1 && this.folder !== undefined;
    }
    share() {
        this.users++;
        return this;
    }
    async release() {
        if (--this.users > 0)
            return;
        await this.transport.close();
        this.folder?.release();
        this.onEnd?.();
    }
}
