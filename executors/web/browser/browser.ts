import { messageOf, ProofwalkError, usageError } from "../../../src/core/errors.js";
import type { OpenOptions } from "../../../src/core/target.js";
import { CdpConnection, type CdpSession, ignore, type Transport, within } from "./cdp.js";
import { findBrowser } from "./find.js";
import { launch } from "./launch.js";
import { LongPolls } from "./long-polls.js";
import { type DataFolder, profileFolder, temporaryFolder } from "./profile.js";

const START_MS = 90_000;

export interface Attached {
  session: CdpSession;
  targetId: string;
  type: string;
  openerId?: string;
}

/** A running browser, shared by a target and its forks. It ends when the last of them lets go. */
export class Browser {
  /** Who takes the new tabs and workers of each browser context. `undefined` is the profile's own context. */
  readonly owners = new Map<string | undefined, (target: Attached) => void>();
  readonly longPolls = new LongPolls();
  /** Called once the browser has been let go of. */
  onEnd?: () => void;
  /** The size of text that it was started with. Drawing a page past its viewport puts any other size back to this. */
  textScale = 1;
  private users = 1;

  private constructor(
    private readonly transport: Transport,
    readonly connection: CdpConnection,
    readonly version: { product: string; userAgent: string },
    /** Absent for a remote browser. */
    readonly folder?: DataFolder,
  ) {
    const { root } = connection;
    root.on("Target.attachedToTarget", ({ sessionId, targetInfo }) => {
      const session = connection.session(sessionId);
      const owner = this.owners.get(targetInfo.browserContextId) ?? this.owners.get(undefined);
      if (owner) return owner({ ...targetInfo, session });
      session.send("Runtime.runIfWaitingForDebugger").catch(ignore);
      root.send("Target.detachFromTarget", { sessionId }).catch(ignore);
    });
    const filter = ["page", "service_worker", "shared_worker"].map((type) => ({ type }));
    root
      .send("Target.setAutoAttach", { autoAttach: true, waitForDebuggerOnStart: true, flatten: true, filter })
      .catch(ignore);
  }

  private static async over(transport: Transport, folder?: DataFolder): Promise<Browser> {
    const connection = new CdpConnection(transport);
    const version = await within(START_MS, connection.root.send("Browser.getVersion").catch(ignore));
    if (version) return new Browser(transport, connection, version, folder);
    const reason = connection.lost ?? "it did not answer";
    await transport.close();
    throw new Error(reason);
  }

  static async start(options: OpenOptions): Promise<Browser> {
    if (options.connect) {
      if (options.profile) throw usageError("A remote browser cannot use --profile. Use --storage-state instead.");
      const { connect } = await import("./connect.js");
      return connect(options.connect, (transport) => Browser.over(transport));
    }
    const { path } = await findBrowser();
    const folder = options.profile ? profileFolder(options.profile) : temporaryFolder();
    const attempt = async (sandbox: boolean) => {
      const browser = await Browser.over(launch(path, folder, { ...options, sandbox }), folder);
      browser.textScale = options.conditions?.textScale ?? 1;
      return browser;
    };
    try {
      // The sandbox cannot be had as root, nor in most containers.
      return await attempt(process.getuid?.() !== 0).catch((error) => {
        if (!/sandbox/i.test(messageOf(error))) throw error;
        options.progress?.("The browser's sandbox is not available here, so it runs without one.");
        return attempt(false);
      });
    } catch (error) {
      folder.release();
      const remedy = options.headed ? "Leave out --headed if there is no display" : "Check that it runs";
      throw new ProofwalkError(`${path} did not start (${messageOf(error)}). ${remedy}, or set PROOFWALK_BROWSER.`);
    }
  }

  get endsWithRelease(): boolean {
    return this.users === 1 && this.folder !== undefined;
  }

  share(): Browser {
    this.users++;
    return this;
  }

  async release(): Promise<void> {
    if (--this.users > 0) return;
    await this.transport.close();
    this.folder?.release();
    this.onEnd?.();
  }
}
