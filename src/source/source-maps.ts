// From a place in a script or style sheet that the page loaded, to a place in the project.
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { AnyMap, isIgnored, originalPositionFor, sourceContentFor, type TraceMap } from "@jridgewell/trace-mapping";
import { parseStack } from "error-stack-parser-es/lite";
import { isLoopback } from "../core/target.js";
import { isLibraryPath, type ProjectFiles } from "./project-files.js";

const FETCH_MS = 10_000;
const LARGEST_BYTES = 30_000_000;
const REMEMBERED = 300;
/** A stack is the app's text and may name any address, so nothing but what looks like a file is asked for. */
const STATIC_PATH = /(\.([cm]?[jt]sx?|vue|svelte|astro|s?css|html?|map)|\/|\/__nextjs_source-map)$/;
const MAP_COMMENT = /\/[/*][#@] sourceMappingURL=([^\s*]+)\s*(\*\/)?\s*$/;
/** React's prefix for a frame of a server component. */
const SERVER_FRAME = /^(about|rsc):\/\/React\/[^/]+\/(.*?)(\?\d+)?$/;

/** `line` counts from 1 and `column` from 0. */
export interface Position {
  file: string;
  line: number;
  column: number;
}

/** `library` is code that is known not to be the app's. Undefined is code of which nothing is known. */
export type Resolved = Position | "library" | undefined;

interface Served {
  text: string;
  map?: TraceMap;
}

/** The frames of a stack, as addresses or paths with a place in them. */
export const framesOf = (stack: string): Position[] =>
  parseStack(stack).flatMap(({ file, line, col }) => (file && line ? { file, line, column: (col ?? 1) - 1 } : []));

export class SourceMaps {
  private readonly loaded = new Map<string, Promise<Served | undefined>>();

  /** `page` is the app's first address. Files come from its origin, or from loopback if it is on loopback. */
  constructor(
    readonly files: ProjectFiles,
    private readonly page: string,
  ) {}

  async resolve(at: Position): Promise<Resolved> {
    if (isLibraryPath(at.file)) return "library";
    if (!/^[\w-]{2,}:/.test(at.file)) {
      const file = this.files.named(at.file);
      return file ? { ...at, file } : undefined;
    }
    const served = await this.load(at.file);
    if (served?.map) return this.original(served.map, at);
    const file = served && this.fileOf(at.file, served.text);
    return file ? { ...at, file } : undefined;
  }

  /** The project's file that is served unchanged at this address. */
  fileOf(url: string, text: string): string | undefined {
    return this.files.withText(url.replace(/[?#].*/, "").replace(/\/$/, "/index.html"), text);
  }

  original(map: TraceMap, at: Omit<Position, "file">): Resolved {
    const { source, line, column } = originalPositionFor(map, at);
    if (source === null) return undefined;
    if (isLibraryPath(source) || isIgnored(map, source)) return "library";
    const { files } = this;
    const content = sourceContentFor(map, source);
    const named = files.named(source);
    // Vite's map of a plain script has the text with its imports rewritten, so there the line alone must agree.
    const written = content?.split(/\r?\n/)[line - 1];
    const agrees = named && (content === null || (written?.trim() && written === files.line(named, line)));
    const file = (content !== null && files.withText(source, content)) || (agrees ? named : undefined);
    return file ? { file, line, column } : undefined;
  }

  load(url: string): Promise<Served | undefined> {
    const served = this.loaded.get(url) ?? this.read(url).catch(() => undefined);
    if (this.loaded.size > REMEMBERED) this.loaded.clear();
    this.loaded.set(url, served);
    return served;
  }

  /** A file as Vite serves it. */
  async loadProjectFile(file: string): Promise<Served | undefined> {
    const path = pathToFileURL(join(this.files.root, file)).pathname;
    return isLoopback(this.page) ? this.load(new URL(`/@fs${path}`, this.page).href) : undefined;
  }

  /** The map that a script or style sheet names in its last line. */
  async mapOf(text: string, url: string): Promise<TraceMap | undefined> {
    const comment = text.slice(Math.max(0, text.lastIndexOf("sourceMappingURL=") - 4));
    const [, address] = MAP_COMMENT.exec(comment) ?? [];
    const mapUrl = address && new URL(address, url).href;
    const json = mapUrl && (await this.fetchText(mapUrl));
    return json ? new AnyMap(json, mapUrl.startsWith("data:") ? url : mapUrl) : undefined;
  }

  private async read(url: string): Promise<Served | undefined> {
    if (url.startsWith("http")) {
      const text = await this.fetchText(url);
      return text === undefined ? undefined : { text, map: await this.mapOf(text, url) };
    }
    // Code that ran on the server, or through `eval`, has no address. Next.js hands out its maps by name.
    if (!SERVER_FRAME.test(url) && !url.startsWith("webpack-internal:")) return undefined;
    const filename = decodeURI(url.replace(SERVER_FRAME, "$2"));
    const json = await this.fetchText(
      new URL(`/__nextjs_source-map?${new URLSearchParams({ filename })}`, this.page).href,
    );
    return json ? { text: "", map: new AnyMap(json) } : undefined;
  }

  private async fetchText(url: string): Promise<string | undefined> {
    const { protocol, origin, pathname } = new URL(url);
    const isOwn = origin === new URL(this.page).origin || (isLoopback(url) && isLoopback(this.page));
    if (protocol !== "data:" && !(isOwn && STATIC_PATH.test(pathname))) return undefined;
    const headers = { accept: pathname.endsWith("css") ? "text/css" : "*/*" };
    const response = await fetch(url, { headers, redirect: "error", signal: AbortSignal.timeout(FETCH_MS) });
    if (response.ok && Number(response.headers.get("content-length")) <= LARGEST_BYTES) return response.text();
    await response.body?.cancel();
    return undefined;
  }
}
