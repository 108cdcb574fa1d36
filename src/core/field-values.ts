// What a value that is asked of a field means. The page and the verdict both go by it.

/** What a toggle is asked to be, where the word is one that says so. */
export function wantedState(value: string): boolean | undefined {
  if (/^(true|on|yes|1|checked)$/i.test(value.trim())) return true;
  return /^(false|off|no|0|unchecked)$/i.test(value.trim()) ? false : undefined;
}

export const evenLines = (text: string): string => text.replace(/\r\n?/g, "\n");
