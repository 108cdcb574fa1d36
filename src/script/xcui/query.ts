// Queries and elements are recipes. As in XCUITest, each use resolves them on the screen as it is then.
import type { Locator } from "../../core/action.js";
import { EXIT } from "../../core/errors.js";
import { Stop } from "../run/stops.js";
import { Thing } from "../run/values.js";
import { closest } from "./near-names.js";
import type { Read } from "./predicate-format.js";
import type { Stage } from "./stage.js";
import { descendantsOf, type Seen } from "./view.js";

/** How long an element that is acted on or read may take to appear. */
const GRACE_SECONDS = 2;

type Find = (app: Seen) => Promise<Seen[]>;

export abstract class Recipe extends Thing {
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

  async all(stage: Stage): Promise<Seen[]> {
    const app = await stage.look();
    return app ? this.find(app) : [];
  }

  /** Each match gives way to those that `next` finds from it, in the order of the screen. */
  query(step: string, next: (seen: Seen) => Seen[] | Promise<Seen[]>, called = this.called): Query {
    const find: Find = async (app) => {
      const found = new Set<Seen>();
      for (const seen of await this.find(app)) for (const each of await next(seen)) found.add(each);
      return [app, ...descendantsOf(app)].filter((each) => found.has(each));
    };
    return new Query("XCUIElementQuery", this.path + step, find, called);
  }

  override toString(): string {
    return this.path;
  }
}

export class Query extends Recipe {
  /** Without a place, it must be the only match. */
  element(step: string, at?: number): Element {
    const find: Find = at === undefined ? this.find : async (app) => (await this.find(app)).slice(at, at + 1);
    return new Element("XCUIElement", this.path + step, find, this.called);
  }
}

/** An element and the text inside it that stands for its name are one thing, and a modal hides what is behind it. */
function distinct(found: Seen[]): Seen[] {
  const once = found.filter(
    ({ node }, at) => !node.handle || found.findIndex((each) => each.node.handle === node.handle) === at,
  );
  const usable = once.filter(({ node }) => node.visibility !== "blocked");
  return usable.length > 0 ? usable : once;
}

export class Element extends Recipe {
  async exists(stage: Stage): Promise<boolean> {
    return (await this.all(stage)).length > 0;
  }

  /** The match, if there is one. Several end the test: they are never guessed between. */
  async only(stage: Stage): Promise<Seen | undefined> {
    const found = distinct(await this.all(stage));
    if (found.length <= 1) return found[0];
    const advice = "Narrow the query, or use firstMatch or element(boundBy:).";
    throw new Stop(`ambiguous: ${found.length} elements match ${this.path}. ${advice}`, EXIT.notFound);
  }

  async resolve(stage: Stage): Promise<Seen> {
    let found: Seen | undefined;
    await stage.until(GRACE_SECONDS, async () => {
      found = await this.only(stage);
      return found !== undefined || stage.app.ended;
    });
    if (found) return found;
    throw new Stop(`not_found: nothing matches ${this.path}.${await this.hint(stage)}`, EXIT.notFound);
  }

  async hint(stage: Stage): Promise<string> {
    const app = await stage.look();
    if (!app) return " The app has been terminated.";
    const near = this.called === undefined ? [] : closest(app, this.called);
    return near.length > 0 ? ` The screen has ${near.join(", ")}.` : "";
  }
}

/** What a step acts on. Undefined stands for the whole screen. */
export function targetOf({ node, types }: Seen): Locator | undefined {
  if (node.handle) return { handle: node.handle };
  if (types[0] === "application" || types[0] === "window") return undefined;
  throw new Stop(`rejected: this ${types[0]} belongs to the system, and takes no such input`, EXIT.notDone);
}

export class Application extends Element {
  constructor(readonly id?: string) {
    super("XCUIApplication", "app", async (app) => [app]);
  }
}

export class Predicate extends Thing {
  constructor(
    readonly format: string,
    readonly test: (read: Read) => Promise<boolean>,
  ) {
    super("NSPredicate");
  }

  override toString(): string {
    return this.format;
  }
}
