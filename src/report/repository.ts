// GitHub names files from the root of the repository, and findings from the folder that proofwalk was run in.
import { existsSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

/** The nearest folder, from this one up, that has `entry`. */
export function folderWith(entry: string, folder: string): string | undefined {
  if (existsSync(join(folder, entry))) return folder;
  return dirname(folder) === folder ? undefined : folderWith(entry, dirname(folder));
}

export const repositoryRoot = (folder: string): string => folderWith(".git", folder) ?? folder;

export const repositoryPath = (folder: string, file = ""): string =>
  relative(repositoryRoot(folder), join(folder, file)).replaceAll(sep, "/");
