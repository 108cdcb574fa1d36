import { messageOf, ProofwalkError, usageError } from "../core/errors.js";
import { oneLine } from "../core/text.js";
import { PROVIDER_NAMES, PROVIDERS, type ProviderName } from "./catalog.js";

interface FoundKey {
  key: string;
  keySource: string;
}

const SERVICE = "proofwalk";
const STORE = "the system key store";
/** Long enough for a person to unlock the store. */
const UNLOCK_MS = 60_000;

/** A key goes in a header, where anything else would make `fetch` throw an error that quotes it. */
const isKey = (text: string): boolean => /^[!-~]+$/.test(text);

async function entryFor(provider: ProviderName) {
  if (process.env.PROOFWALK_KEY_STORE === "off") throw new Error("PROOFWALK_KEY_STORE is off");
  const { AsyncEntry } = await import("@napi-rs/keyring");
  // Left to choose, it would fall back on the kernel's keyring, which forgets at the next boot.
  return new AsyncEntry(SERVICE, provider, { linux: { store: "secret-service" } });
}

export function keyInEnvironment(provider: ProviderName): FoundKey | undefined {
  const keySource = PROVIDERS[provider].keyVariables.find((name) => process.env[name]?.trim());
  return keySource ? { key: process.env[keySource]?.trim() ?? "", keySource } : undefined;
}

async function keyInStore(provider: ProviderName): Promise<FoundKey | undefined> {
  try {
    const key = await (await entryFor(provider)).getPassword(AbortSignal.timeout(UNLOCK_MS));
    return key ? { key: key.trim(), keySource: STORE } : undefined;
  } catch {
    // A machine with no store has no key in it. The caller says how to give one.
    return undefined;
  }
}

export async function findKey(provider: ProviderName): Promise<FoundKey | undefined> {
  const found = keyInEnvironment(provider) ?? (await keyInStore(provider));
  if (found && !isKey(found.key)) {
    throw new ProofwalkError(
      `The key in ${found.keySource} holds a space or a character that no key has. Set it anew.`,
    );
  }
  return found;
}

export function howToGiveKey(provider: ProviderName): string {
  return `Set ${PROVIDERS[provider].keyVariables.at(-1)}, or run "proofwalk auth set ${provider}".`;
}

function providerNamed(name: string): ProviderName {
  const provider = PROVIDER_NAMES.find((known) => known === name);
  // Not echoed: it may be a key, given in the wrong place.
  if (!provider) throw usageError(`That is not a provider. Name one of ${PROVIDER_NAMES.join(", ")}.`);
  return provider;
}

function storeError(provider: ProviderName, error: unknown): ProofwalkError {
  const variable = PROVIDERS[provider].keyVariables.at(-1);
  return new ProofwalkError(`Could not use ${STORE} (${oneLine(messageOf(error), 120)}). Use ${variable} instead.`);
}

export async function saveKey(name: string, given: string): Promise<string> {
  const provider = providerNamed(name);
  const key = given.trim();
  if (!isKey(key)) throw usageError("That is not a key: it is empty, or holds a space. Give the key alone.");
  try {
    await (await entryFor(provider)).setPassword(key, AbortSignal.timeout(UNLOCK_MS));
  } catch (error) {
    throw storeError(provider, error);
  }
  const overriding = keyInEnvironment(provider)?.keySource;
  const next = overriding ? `${overriding} is set, and comes first.` : `Use it with --model ${provider}.`;
  return `Saved the ${provider} key in ${STORE}. ${next}`;
}

export async function removeKey(name: string): Promise<string> {
  const provider = providerNamed(name);
  try {
    const removed = await (await entryFor(provider)).deleteCredential(AbortSignal.timeout(UNLOCK_MS));
    return removed ? `Removed the ${provider} key from ${STORE}.` : `There is no ${provider} key in ${STORE}.`;
  } catch (error) {
    throw storeError(provider, error);
  }
}
