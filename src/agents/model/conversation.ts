import type { Capabilities } from "../../core/executor.js";
import type { Usage } from "../../core/planner.js";
import type { Endpoint } from "../../models/catalog.js";
import type { ModelPicture, Units } from "../../models/picture.js";
import type { Hands } from "./hands.js";

/** One thing that a model asked for, and that it expects an answer to. */
export interface Call {
  id: string;
  /** As the provider names it. */
  name: string;
  /** It belongs to the provider's computer tool, not to one of ours. */
  builtIn: boolean;
  intent?: string;
  /** Why the provider wants a person's yes first. */
  question?: string;
  /** Why the provider forbids it outright. */
  blocked?: string;
  /** Translates it. It throws a Misstep or a ZodError for one that makes no sense. */
  act(hands: Hands): void;
}

export interface Result<C extends Call = Call> {
  call: C;
  text: string;
  failed: boolean;
}

export interface Message<C extends Call = Call> {
  /** One for each call of the last reply. A call that has a `question` is here only after a person's yes. */
  results: Result<C>[];
  /** The present screen in words, after the mission where the conversation begins. */
  text: string;
  picture: ModelPicture;
  /** The page's address, or the app's name. */
  location: string;
}

export interface Reply<C extends Call = Call> {
  /** None means that the model has finished. */
  calls: C[];
  text: string;
  /** Why the reply is of no use. The conversation then goes on as if the message had not been sent. */
  flaw?: string;
  raw: unknown;
  usage: Usage;
}

/** What has been said is never edited, since providers sign their reasoning over all that came before it. */
export interface Conversation<C extends Call = Call> {
  send(message: Message<C>, signal: AbortSignal): Promise<Reply<C>>;
  /** It can take no more, so the run goes on in a new one. */
  readonly full: boolean;
}

/** All that differs between providers. */
export interface Dialect<C extends Call = Call> {
  readonly endpoint: Endpoint;
  readonly units: Units;
  /** The prompt that says how to act. */
  readonly manual: "planner-tools" | "planner-json";
  /** How many characters of legend and of past steps its context has room for. */
  readonly room: number;
  begin(system: string, surface: Capabilities["surface"]): Conversation<C>;
}

const MOST_TURNS = 40;
const MOST_BYTES = 10_000_000;

/** The past of a conversation: kept here and sent again each turn, or kept by the provider under an id. */
export class History<Item> {
  /** The id to chain from, where the provider keeps the past. */
  previous?: string;
  private items: Item[] = [];
  private turns = 0;
  private bytes = 0;

  constructor(private readonly chained: boolean) {}

  get full(): boolean {
    return this.turns >= MOST_TURNS || this.bytes > MOST_BYTES;
  }

  before(input: Item[]): Item[] {
    return [...this.items, ...input];
  }

  add(items: Item[], id?: string): void {
    this.turns++;
    if (this.chained) {
      this.previous = id;
      return;
    }
    this.items = this.before(items);
    this.bytes += JSON.stringify(items).length;
  }
}
