// What differs between Appium's drivers. A driver that is not known here is sent W3C commands alone.
import type { ExactOf } from "../../../src/core/action.js";
import type { Box, Insets, Point, Size } from "../../../src/core/geometry.js";
import { Undelivered } from "../../shared/delivery.js";
import type { NativeTree } from "../../shared/native/element.js";
import type { Commands, Hands } from "../../shared/touch/device.js";
import { idOf, ignoring } from "../../shared/w3c/client.js";
import { type Command, failureOf, named } from "../command.js";
import type { Session } from "../session.js";

/** Speaks to a session. */
export class Line {
  constructor(readonly session: Session) {}

  /** Sends a command that changes something. A failure says whether it may have come after the change. */
  async send({ method, path, body }: Command): Promise<undefined> {
    await this.session.client.send(method, path, body, 120_000).catch((error) => {
      throw new Undelivered(failureOf(error));
    });
  }

  post = (path: string, body?: unknown) => this.send({ method: "POST", path, body });
  run = (script: string, args?: object) => this.send(named(script, args));

  /** Undefined where the driver does not know the question, or has no answer. */
  async ask<T>({ method, path, body }: Command): Promise<T | undefined> {
    const unknown = ignoring(
      ...["unknown command", "unknown method", "unknown error", "unsupported operation", "invalid argument"],
      ...["no such alert", "no such element", "stale element reference"],
    );
    return (await this.session.client.send<T | null>(method, path, body).catch(unknown)) ?? undefined;
  }

  get = <T>(path: string) => this.ask<T>({ method: "GET", path });
  query = <T>(script: string, args?: object) => this.ask<T>(named(script, args));

  async activeElement(): Promise<string | undefined> {
    return idOf(await this.get("/element/active"));
  }
}

export interface Mouse {
  click(point: Point, manner: Pick<ExactOf<"press">, "button" | "count" | "holdMs" | "modifiers">): Promise<unknown>;
  hover(point: Point): Promise<unknown>;
  scroll(point: Point, by: Point): Promise<unknown>;
}

export interface Dialect {
  /** Given on a desktop. */
  mouse?: Mouse;
  /** In place of the W3C actions. */
  hands?: Partial<Hands>;
  commands?: Commands;
  /** Pixels to a point, where the driver counts in pixels. */
  density?(): Promise<number | undefined>;
  insets?(viewport: Size, scale: number): Promise<Insets | undefined>;
  app?: {
    /** The app that the capabilities name, or else the one in front. */
    id(): Promise<string | undefined>;
    /** `mobile` or `macos`, and the name of the argument that takes the id. */
    prefix: string;
    key: string;
  };
  /** What a field holds, by its `RuntimeId`, where the tree leaves that out. */
  textOf?(runtimeId: string): Promise<string | undefined>;
  /** Where the on-screen keyboard is, if the tree leaves it out. */
  keyboard?(tree: NativeTree, viewport: Size): Promise<Box | undefined>;
  alertButtons?(): Promise<string[] | undefined>;
  /** Its tree leaves out which field has the keyboard. */
  asksFocus?: boolean;
  /** It has alerts of the system, and can be turned. */
  isHandheld?: boolean;
}
