// Runs code in the frames of one tab, whichever process each of them lives in.
import type { DocumentLink } from "../documents.js";
import { RUNTIME } from "../protocol.js";
import { CdpError, type CdpSession, ignore } from "./cdp.js";

interface World {
  session: CdpSession;
  contextId?: number;
}

/** Bounds a command to a renderer, which may be hung or held up by a dialog. */
type BoundedWait = <T>(work: Promise<T>, isFrame: boolean) => Promise<T>;

export class FrameDocument implements DocumentLink {
  private readonly children = new Map<string, FrameDocument>();

  constructor(
    private readonly frames: Frames,
    /** Undefined for the page itself. */
    readonly frameId?: string,
  ) {}

  private async run(expression: string, returnByValue: boolean) {
    const { session, contextId } = this.frames.worldOf(this.frameId);
    const sent = session.send("Runtime.evaluate", { expression, contextId, returnByValue, awaitPromise: true });
    const { result, exceptionDetails } = await this.frames.bound(sent, this.frameId !== undefined);
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
    return { session, result };
  }

  async evaluate(expression: string): Promise<unknown> {
    return (await this.run(expression, true)).result.value;
  }

  /** Lends the browser's own reference to an element, for commands that take one. */
  async withElement<T>(
    handle: string,
    use: (session: CdpSession, objectId: string) => Promise<T>,
  ): Promise<T | undefined> {
    const node = `${RUNTIME}.nodes.get(${JSON.stringify(handle)})`;
    const { session, result } = await this.run(
      `(node => node?.nodeType === 3 ? node.parentElement : node)(${node})`,
      false,
    );
    const { objectId } = result;
    if (!objectId) return undefined;
    try {
      return await this.frames.bound(use(session, objectId), this.frameId !== undefined);
    } finally {
      session.send("Runtime.releaseObject", { objectId }).catch(ignore);
    }
  }

  async child(handle: string): Promise<FrameDocument | undefined> {
    for (const [key, { frameId }] of this.children) if (!this.frames.has(frameId)) this.children.delete(key);
    if (!this.children.has(handle)) {
      const found = await this.withElement(handle, (session, objectId) =>
        session.send("DOM.describeNode", { objectId }),
      );
      if (found?.node.frameId) this.children.set(handle, new FrameDocument(this.frames, found.node.frameId));
    }
    return this.children.get(handle);
  }
}

export class Frames {
  readonly top = new FrameDocument(this);
  private readonly worlds = new Map<string | undefined, World>();

  constructor(
    private readonly main: CdpSession,
    readonly bound: BoundedWait,
  ) {}

  has(frameId?: string): boolean {
    return this.worlds.has(frameId);
  }

  worldOf(frameId?: string): World {
    const world = frameId === undefined ? { session: this.main } : this.worlds.get(frameId);
    if (!world) throw new CdpError("The frame has no document.");
    return world;
  }

  forget(test: (world: World) => boolean): void {
    for (const [frameId, world] of this.worlds) if (test(world)) this.worlds.delete(frameId);
  }

  watch(session: CdpSession): void {
    session.on("Runtime.executionContextCreated", ({ context: { id, auxData } }) => {
      if (auxData?.isDefault) this.worlds.set(auxData.frameId, { session, contextId: id });
    });
    session.on("Runtime.executionContextDestroyed", ({ executionContextId }) =>
      this.forget((world) => world.session === session && world.contextId === executionContextId),
    );
    session.on("Runtime.executionContextsCleared", () => this.forget((world) => world.session === session));
  }
}
