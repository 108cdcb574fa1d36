import { RUNTIME } from "../protocol.js";
import { CdpError, ignore } from "./cdp.js";
export class FrameDocument {
    frames;
    frameId;
    children = new Map();
    constructor(frames, 
    /** Undefined for the page itself. */
    frameId) {
        this.frames = frames;
        this.frameId = frameId;
    }
    async run(expression, returnByValue) {
        const { session, contextId } = this.frames.worldOf(this.frameId);
        const sent = session.send("Runtime.evaluate", { expression, contextId, returnByValue, awaitPromise: true });
        const { result, exceptionDetails } = await this.frames.bound(sent, this.frameId !== undefined);
        if (exceptionDetails)
            throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
        return { session, result };
    }
    async evaluate(expression) {
        return (await this.run(expression, true)).result.value;
    }
    /** Lends the browser's own reference to an element, for commands that take one. */
    async withElement(handle, use) {
        const node = `${RUNTIME}.nodes.get(${JSON.stringify(handle)})`;
        const { session, result } = await this.run(`(node => node?.nodeType === 3 ? node.parentElement : node)(${node})`, false);
        const { objectId } = result;
        if (!objectId)
            return undefined;
        try {
            return await this.frames.bound(use(session, objectId), this.frameId !== undefined);
        }
        finally {
            session.send("Runtime.releaseObject", { objectId }).catch(ignore);
        }
    }
    async child(handle) {
        for (const [key, { frameId }] of this.children)
            if (!this.frames.has(frameId))
                this.children.delete(key);
        if (!this.children.has(handle)) {
            const found = await this.withElement(handle, (session, objectId) => session.send("DOM.describeNode", { objectId }));
            if (found?.node.frameId)
                this.children.set(handle, new FrameDocument(this.frames, found.node.frameId));
        }
        return this.children.get(handle);
    }
}
export class Frames {
    main;
    bound;
    top = new FrameDocument(this);
    worlds = new Map();
    constructor(main, bound) {
        this.main = main;
        this.bound = bound;
    }
    has(frameId) {
        return this.worlds.has(frameId);
    }
    worldOf(frameId) {
        const world = frameId === undefined ? { session: this.main } : this.worlds.get(frameId);
        if (!world)
            throw new CdpError("The frame has no document.");
        return world;
    }
    forget(test) {
        for (const [frameId, world] of this.worlds)
            if (test(world))
                this.worlds.delete(frameId);
    }
    watch(session) {
        session.on("Runtime.executionContextCreated", ({ context: { id, auxData } }) => {
            if (auxData?.isDefault)
                this.worlds.set(auxData.frameId, { session, contextId: id });
        });
        session.on("Runtime.executionContextDestroyed", ({ executionContextId }) => this.forget((world) => world.session === session && world.contextId === executionContextId));
        session.on("Runtime.executionContextsCleared", () => this.forget((world) => world.session === session));
    }
}
