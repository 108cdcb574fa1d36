import type { Policy } from "../../core/driver.js";
import { usageError } from "../../core/errors.js";
import { quote } from "../../core/text.js";
import type { Caller } from "../context.js";
import { withScheme } from "../target/parse.js";
import type { ExploreInput } from "./explore-input.js";

function originOf(text: string): string {
  const address = /^https?:\/\//i.test(withScheme(text)) ? withScheme(text) : `https://${text}`;
  if (URL.canParse(address) && !/\*|\/\/.*\/\//.test(address)) return new URL(address).origin;
  throw usageError(`--allow-origin ${quote(text)} is no origin. Write one such as https://accounts.example.com.`);
}

/** What the --allow flags permit. The target's own origin is added once it is open. */
export function policyOf(
  input: Pick<ExploreInput, `allow${string}` & keyof ExploreInput>,
  { confirm }: Caller,
): Policy {
  const { allowOrigin = [], allowWrites = false, allowDestructive = false, allowCursor = false } = input;
  return { origins: allowOrigin.map(originOf), allowWrites, allowDestructive, allowCursor, confirm };
}
