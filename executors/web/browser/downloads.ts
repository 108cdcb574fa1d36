import { existsSync, renameSync } from "node:fs";
import { basename, join, parse, resolve } from "node:path";
import { type CdpConnection, ignore } from "./cdp.js";
import type { EventLog } from "./event-log.js";

interface DownloadHost {
  id: string | undefined;
  connection: CdpConnection;
  log: EventLog;
  browser: { folder?: unknown };
  tabs: { id: string; frames: { has(frameId: string): boolean } }[];
  dropIfEmpty(tabId: string): void;
}

/** A name that the page suggests stays inside the folder, and never replaces a file. */
function freePath(folder: string, suggested: string): string {
  const { name, ext } = parse(basename(suggested) || "download");
  for (let copy = 1; ; copy++) {
    const path = join(folder, `${name}${copy > 1 ? `-${copy}` : ""}${ext}`);
    if (!existsSync(path)) return path;
  }
}

/** Reports downloads, and keeps them where there is a folder for them and the browser is on this machine. */
export class Downloads {
  /** Suggested names, by the browser's id for each download under way. */
  readonly running = new Map<string, string>();
  private readonly folder?: string;

  constructor(
    private readonly host: DownloadHost,
    folder?: string,
  ) {
    const { root } = host.connection;
    this.folder = folder && host.browser.folder ? resolve(folder) : undefined;
    const behavior = this.folder ? "allowAndName" : "deny";
    const settings = { behavior, browserContextId: host.id, downloadPath: this.folder, eventsEnabled: true } as const;
    root.send("Browser.setDownloadBehavior", settings).catch(ignore);
    root.on("Browser.downloadWillBegin", this.onBegin);
    root.on("Browser.downloadProgress", this.onProgress);
  }

  private readonly onBegin = (download: { guid: string; frameId: string; suggestedFilename: string }): void => {
    const { guid, frameId, suggestedFilename: name } = download;
    if (!this.host.tabs.some((tab) => tab.id === frameId || tab.frames.has(frameId))) return;
    if (this.folder) this.running.set(guid, name);
    else this.host.log.add({ type: "download", name });
    this.host.dropIfEmpty(frameId);
  };

  private readonly onProgress = ({ guid, state }: { guid: string; state: string }): void => {
    const name = this.running.get(guid);
    if (name === undefined || !this.folder || state === "inProgress") return;
    this.running.delete(guid);
    let path: string | undefined = freePath(this.folder, name);
    try {
      renameSync(join(this.folder, guid), path);
    } catch {
      path = undefined;
    }
    this.host.log.add({ type: "download", name, path });
  };

  close(): void {
    this.host.connection.root.off("Browser.downloadWillBegin", this.onBegin);
    this.host.connection.root.off("Browser.downloadProgress", this.onProgress);
  }
}
