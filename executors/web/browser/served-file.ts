// Which files of a local site are served, and from which folder.
import { isUtf8 } from "node:buffer";
import { readFile, realpath } from "node:fs/promises";
import { isAbsolute, join, relative, sep } from "node:path";

/** A page that links further up than this would expose most of the disk. */
const MAX_LEVELS_ABOVE = 4;
/** Browsers look for a `<meta charset>` only near the start of a page. */
const CHARSET_SCAN_BYTES = 2048;
/** pnpm and Bun keep packages in these dot folders, and link to them. */
const PACKAGE_STORE = /node_modules[\\/]\.(pnpm|bun)(?=[\\/])/;

function isPublic(root: string, path: string): boolean {
  const inside = relative(root, path);
  return (
    !isAbsolute(inside) &&
    !inside
      .replace(PACKAGE_STORE, "store")
      .split(sep)
      .some((part) => part.startsWith("."))
  );
}

/**
 * The file or folder that a URL path names, unless it is a dotfile or outside `root`, or a symlink leads to one that is.
 * The `page` that the user named may lead anywhere. Rejects if there is no such file.
 */
export async function publicFile(root: string, page: string, pathname: string): Promise<string | undefined> {
  const path = join(root, decodeURIComponent(pathname));
  const allowed = isPublic(root, path) && (path === page || isPublic(await realpath(root), await realpath(path)));
  return allowed ? path : undefined;
}

/** Opened from disk, a page in UTF-8 is recognised without saying so. Over HTTP the server must say it. */
export async function isUndeclaredUtf8(file: string): Promise<boolean> {
  if (!/\.html?$/i.test(file)) return false;
  const bytes = await readFile(file);
  return isUtf8(bytes) && !/charset\s*=/i.test(bytes.toString("latin1", 0, CHARSET_SCAN_BYTES));
}

/** How many folders above its own a page reaches for its styles, scripts and pictures. */
export async function levelsAbove(page: string): Promise<number> {
  const links = (await readFile(page, "latin1")).matchAll(/(?:src|href)\s*=\s*["']?(?:\.\/)?((?:\.\.\/)+)/gi);
  const levels = [...links].reduce((most, [, ups = ""]) => Math.max(most, ups.length / "../".length), 0);
  return Math.min(levels, MAX_LEVELS_ABOVE);
}
