// The source files under the folder that proofwalk runs in. A page may name any path, so only these are ever read.
import { type Dirent, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, isAbsolute, join, relative, sep } from "node:path";
import { fileURLToPath } from "node:url";

const MOST_ENTRIES = 100_000;
const LARGEST_FILE = 1_000_000;
/** Beside a package.json, or at the top, these hold what a tool wrote. */
const OUTPUT_FOLDERS = new Set(["dist", "build", "out", "coverage", "runs", "vendor", "target"]);

export const isLibraryPath = (path: string): boolean =>
  /node_modules|\/@(vite|react-refresh|id)\b|\.svelte-kit/.test(path);

const normalised = (text: string): string => text.replace(/^\ufeff/, "").replaceAll("\r\n", "\n");

function entriesIn(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch {
    return [];
  }
}

/** Links, dot folders, packages and build output are left out. */
function listFiles(root: string): string[] {
  const [folders, files] = [[""], [] as string[]];
  for (const folder of folders) {
    if (folders.length + files.length > MOST_ENTRIES) break;
    const entries = entriesIn(join(root, folder)).filter(
      ({ name }) => !name.startsWith(".") && name !== "node_modules",
    );
    const isPackage = folder === "" || entries.some(({ name }) => name === "package.json");
    for (const entry of entries) {
      if (entry.isFile()) files.push(folder + entry.name);
      else if (entry.isDirectory() && !(isPackage && OUTPUT_FOLDERS.has(entry.name)))
        folders.push(`${folder}${entry.name}/`);
    }
  }
  return files;
}

/** A path as a bundler writes it, without its scheme, prefix and query. */
function plainPath(written: string): string {
  const path = written.replace(/[?#].*/, "");
  try {
    if (path.startsWith("file:")) return fileURLToPath(path);
    const bare = path.replace(/^[\w-]+:\/\/[^/]*\/(\[project\]\/)?/, "").replace(/^@fs(?=\/)/, "");
    return (path === bare ? bare : decodeURIComponent(bare)).replace(/^(\.\/)+/, "");
  } catch {
    return path;
  }
}

/** Paths are relative to the root, with forward slashes. */
export class ProjectFiles {
  readonly root: string;
  private listed?: Set<string>;
  private names?: Set<string>;
  private readonly texts = new Map<string, string>();

  constructor(root: string) {
    this.root = realpathSync(root);
  }

  get all(): ReadonlySet<string> {
    this.listed ??= new Set(listFiles(this.root));
    return this.listed;
  }

  /** Empty for a file that is gone or too large. */
  text(file: string): string {
    if (!this.texts.has(file)) {
      const path = join(this.root, file);
      try {
        const isReadable = this.all.has(file) && statSync(path).size <= LARGEST_FILE;
        this.texts.set(file, isReadable ? normalised(readFileSync(path, "utf8")) : "");
      } catch {
        this.texts.set(file, "");
      }
    }
    return this.texts.get(file) ?? "";
  }

  line(file: string, line: number): string {
    return this.text(file).split("\n")[line - 1] ?? "";
  }

  /** The one file that a path names: in full, or by its end where it is relative to a folder that is not known. */
  named(written: string): string | undefined {
    const path = plainPath(written);
    const inside = (isAbsolute(path) ? relative(this.root, path) : path).replaceAll(sep, "/");
    const matches = [...this.all].filter(
      (file) => file === inside || (!isAbsolute(path) && file.endsWith(`/${inside}`)),
    );
    return matches.length === 1 ? matches[0] : undefined;
  }

  /** Whether any file has the name that this path ends in. */
  hasName(written: string): boolean {
    this.names ??= new Set([...this.all].map((file) => basename(file)));
    return this.names.has(basename(plainPath(written)));
  }

  /** The file that has this name and this very text. A path alone could be that of another project. */
  withText(written: string, text: string): string | undefined {
    if (!this.hasName(written)) return undefined;
    const name = basename(plainPath(written));
    const wanted = normalised(text).trimEnd();
    const same = [...this.all].filter((file) => basename(file) === name && this.text(file).trimEnd() === wanted);
    return same.length > 1 ? same.find((file) => file === this.named(written)) : same[0];
  }
}
