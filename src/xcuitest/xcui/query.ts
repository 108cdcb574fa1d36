// Queries and elements are lazy. As in XCUITest, each use resolves them on the screen as it is then.
import type { Locator } from "../../core/action.js";
import { EXIT } from "../../core/errors.js";
import { StopTest } from "../run/errors.js";
import { Instance } from "../run/values.js";
import type { KeyReader } from "./predicate-format.js";
import { descendantsOf, type ElementSnapshot } from "./snapshot.js";
import { suggestQueries } from "./suggestions.js";
import type { TestContext } from "./test-context.js";

/** How long an element that is acted on or read may take to appear. */
const APPEAR_SECONDS = 2;

type Find = (app: ElementSnapshot) => Promise<ElementSnapshot[]>;

export abstract class QueryProvider extends Instance {
  constructor(
    type: string,
    /** As Swift would spell it. */
    readonly path: string,
    readonly find: Find,
    /** The name that it was last narrowed by, to suggest others. */
    readonly called?: string,
  ) {
    super(type);
  }

  async all(context: TestContext): Promise<ElementSnapshot[]> {
    const app = await context.readScreen();
    return app ? this.find(app) : [];
  }

  /** Replaces each match by those that `next` finds from it, in the order of the screen. */
  query(
    step: string,
    next: (snapshot: ElementSnapshot) => ElementSnapshot[] | Promise<ElementSnapshot[]>,
    called = this.called,
  ): Query {
    const find: Find = async (app) => {
      const found = new Set<ElementSnapshot>();
      for (const snapshot of await this.find(app)) for (const each of await next(snapshot)) found.add(each);
      return [app, ...descendantsOf(app)].filter((each) => found.has(each));
    };
    return new Query("XCUIElementQuery", this.path + step, find, called);
  }

  override toString(): string {
    return this.path;
  }
}

export class Query extends QueryProvider {
  /** Without an index, it must be the only match. */
  element(step: string, at?: number): Element {
    const find: Find = at === undefined ? this.find : async (app) => (await this.find(app)).slice(at, at + 1);
    return new Element("XCUIElement", this.path + step, find, this.called);
  }
}

/** An element and the text inside it that stands for its name are one thing, and a modal hides what is behind it. */
function distinct(found: ElementSnapshot[]): ElementSnapshot[] {
  const once = found.filter(
    ({ node }, at) => !node.handle || found.findIndex((each) => each.node.handle === node.handle) === at,
  );
  const usable = once.filter(({ node }) => node.visibility !== "blocked");
  return usable.length > 0 ? usable : once;
}

export class Element extends QueryProvider {
  async exists(context: TestContext): Promise<boolean> {
    return (await this.all(context)).length > 0;
  }

  /** The match, if there is one. Several matches end the test, instead of one being picked. */
  async only(context: TestContext): Promise<ElementSnapshot | undefined> {
    const found = distinct(await this.all(context));
    if (found.length <= 1) return found[0];
    const advice = "Narrow the query, or use firstMatch or element(boundBy:).";
    throw new StopTest(`ambiguous: ${found.length} elements match ${this.path}. ${advice}`, EXIT.notFound);
  }

  async resolve(context: TestContext): Promise<ElementSnapshot> {
    let found: ElementSnapshot | undefined;
    await context.until(APPEAR_SECONDS, async () => {
      found = await this.only(context);
      return found !== undefined || context.app.ended;
    });
    if (found) return found;
    throw new StopTest(`not_found: nothing matches ${this.path}.${await this.hint(context)}`, EXIT.notFound);
  }

  async hint(context: TestContext): Promise<string> {
    const app = await context.readScreen();
    if (!app) return " The app has been terminated.";
    const near = this.called === undefined ? [] : suggestQueries(app, this.called);
    return near.length > 0 ? ` The screen has ${near.join(", ")}.` : "";
  }
}

/** What a step acts on. Undefined stands for the whole screen. */
export function targetOf({ node, types }: ElementSnapshot): Locator | undefined {
  if (node.handle) return { handle: node.handle };
  if (types[0] === "application" || types[0] === "window") return undefined;
  throw new StopTest(`rejected: this ${types[0]} belongs to the system, and takes no such input`, EXIT.notDone);
}

export class Application extends Element {
  constructor(readonly id?: string) {
    super("XCUIApplication", "app", async (app) => [app]);
  }
}

export class Predicate extends Instance {
  constructor(
    readonly format: string,
    readonly test: (read: KeyReader) => Promise<boolean>,
  ) {
    super("NSPredicate");
  }

  override toString(): string {
    return this.format;
  }
}
