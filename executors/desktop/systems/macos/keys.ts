import { run } from "../../../shared/process.js";

const SHIFTED = '~!@#$%^&*()_+{}|:"<>?';
const UNSHIFTED = "`1234567890-=[]\\;',./";

/**
 * cua-driver's `type_text` writes through accessibility where it can, and its `press_key` knows the keys of the US
 * layout only. So a secret goes key by key where that layout is in use and has all its characters.
 */
export async function chordsFor(text: string): Promise<string[] | undefined> {
  if (!/^[ -~]*$/.test(text)) return undefined;
  const { stdout } = await run("defaults", ["read", "com.apple.HIToolbox", "AppleCurrentKeyboardLayoutInputSourceID"]);
  if (!/^com\.apple\.keylayout\.(US|ABC)$/.test(stdout.trim())) return undefined;
  return [...text].map((each) => (SHIFTED.includes(each) ? `Shift+${UNSHIFTED[SHIFTED.indexOf(each)]}` : each));
}
