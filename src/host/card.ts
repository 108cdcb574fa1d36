// On the quick path to a session, so it imports nothing heavy.
import { readFileSync, rmSync } from "node:fs";
import { homePath } from "../core/paths.js";

/** How to reach a session's helper. Only its owner can read the file, and so know the token. */
export interface Card {
  schema_version: 1;
  pid: number;
  address: string;
  token: string;
}

export const cardFile = (name: string): string => homePath("sessions", `${encodeURIComponent(name)}.helper`);

export function readCard(name: string): Card | undefined {
  try {
    const card = JSON.parse(readFileSync(cardFile(name), "utf8"));
    return typeof card.address === "string" ? card : undefined;
  } catch {
    return undefined;
  }
}

/** Removes a card, unless another helper's has taken its place. */
export function removeCard(name: string, card: Card | undefined): void {
  if (readCard(name)?.token === card?.token) rmSync(cardFile(name), { force: true });
}

/** Tells one build from another. The helper's program names its chunks by their content, so its text stands for all. */
export const buildOf = (program: string): string => readFileSync(program, "utf8");
