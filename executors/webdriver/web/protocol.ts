// The commands that a browser is sent, in the words that classic WebDriver and BiDi have in common.
import type { Size } from "../../../src/core/geometry.js";
import type { ScreenshotArea } from "../../web/browser/capture.js";
import { RUNTIME } from "../../web/protocol.js";

/** A document: its tab, and the frames that lead to it as the protocol names them. */
export interface FrameAddress {
  tab: string;
  frames: string[];
}

export interface Cookie {
  name: string;
  value: string;
  domain?: string;
  path?: string;
  httpOnly?: boolean;
  secure?: boolean;
  sameSite?: string;
  expiry?: number;
}

/** A command that fails throws a BrowserError. */
export interface Protocol {
  evaluate(place: FrameAddress, expression: string): Promise<unknown>;
  /** Names the frame in the element that has this handle. */
  frameIn(place: FrameAddress, handle: string): Promise<string | undefined>;
  setFiles(place: FrameAddress, handle: string, files: string[]): Promise<unknown>;
  input(tab: string, actions: unknown[]): Promise<unknown>;
  /** Lets go of every key and button, and forgets the last click. */
  release(tab: string): Promise<unknown>;
  navigate(tab: string, url: string): Promise<unknown>;
  reload(tab: string): Promise<unknown>;
  travel(tab: string, delta: 1 | -1): Promise<unknown>;
  answer(tab: string, accept: boolean, text?: string): Promise<unknown>;
  picture(tab: string, shot: ScreenshotArea): Promise<Buffer>;
  /** The browser may give another size than was asked for. */
  resize(tab: string, size: Size, scale?: number): Promise<unknown>;
  activate(tab: string): Promise<unknown>;
  close(tab: string): Promise<unknown>;
  cookies(tab: string, url: string): Promise<Cookie[]>;
  setCookie(tab: string, url: string, cookie: Cookie): Promise<unknown>;
  deleteCookie(tab: string, cookie: Cookie): Promise<unknown>;
}

export const elementExpression = (handle: string): string => `${RUNTIME}.nodes.get(${JSON.stringify(handle)})`;
