import type { Capabilities } from "../../core/executor.js";
import type { Usage } from "../../core/planner.js";
import type { ModelName } from "../../models/catalog.js";
import type { ModelPicture, Units } from "../../models/picture.js";
import type { StepBuilder } from "./step-builder.js";

/** One thing that a model asked for, and that it expects an answer to. */
export interface ToolCall {
  id: string;
  /** As the provider names it. */
  name: string;
  /** It belongs to the provider's computer tool, not to one of ours. */
  builtIn: boolean;
  intent?: string;
  /** Why the provider wants a person to approve it first. */
  question?: string;
  /** Why the provider forbids it outright. */
  blocked?: string;
  /** Translates it. It throws an InvalidCall or a ZodError for one that makes no sense. */
  act(builder: StepBuilder): void;
}

export interface ToolResult<C extends ToolCall = ToolCall> {
  call: C;
  text: string;
  failed: boolean;
}

export interface ModelMessage<C extends ToolCall = ToolCall> {
  /** One for each call of the last reply. A call that has a `question` is here only after a person approved it. */
  results: ToolResult<C>[];
  /** A description of the current screen. In a conversation's first message, the mission comes before it. */
  text: string;
  picture: ModelPicture;
  /** The page's address, or the app's name. */
  location: string;
}

export interface ModelReply<C extends ToolCall = ToolCall> {
  /** None means that the model has finished. */
  calls: C[];
  text: string;
  /** Why the reply is of no use. The conversation then goes on as if the message had not been sent. */
  flaw?: string;
  raw: unknown;
  usage: Usage;
}

/** Earlier messages are never edited, since providers sign their reasoning over all that came before it. */
export interface Conversation<C extends ToolCall = ToolCall> {
  send(message: ModelMessage<C>, signal: AbortSignal): Promise<ModelReply<C>>;
  /** It can take no more, so the run goes on in a new one. */
  readonly full: boolean;
}

/** All that differs between providers. */
export interface ProviderAdapter<C extends ToolCall = ToolCall> {
  readonly endpoint: ModelName;
  readonly units: Units;
  /** The prompt that says how to act. */
  readonly promptName: "planner-tools" | "planner-json";
  /** How many characters of legend and of past steps its context has room for. */
  readonly maxChars: number;
  begin(system: string, surface: Capabilities["surface"]): Conversation<C>;
}

const MAX_TURNS = 40;
const MAX_BYTES = 10_000_000;

/** A conversation's earlier messages. We keep them and send them each turn, or the provider keeps them under an id. */
export class History<Item> {
  /** The id to chain from, where the provider keeps the history. */
  previous?: string;
  private items: Item[] = [];
  private turns = 0;
  private bytes = 0;

  constructor(private readonly chained: boolean) {}

  get full(): boolean {
    return this.turns >= MAX_TURNS || this.bytes > MAX_BYTES;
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
