// Which of the project's files import which. It only orders a walk, so a pattern is exact enough.
import { posix } from "node:path";
import type { ProjectFiles } from "./project-files.js";

export const TEST_FILE = /(^|\/)__tests__\/|^(e2e|tests?|cypress)\/|\.(test|spec|stories)\.\w+$/;
const FRONT_END_FILE = /\.([cm]?[jt]sx?|vue|svelte|astro|mdx|html?|s?css|sass|less)$/;
const SPECIFIER =
  /(?:\bfrom|\bimport\(?|\brequire\(|@use|\b(?:src|templateUrl|styleUrl)\s*[=:]|<link[^>]*href=)\s*["'`]([^"'`\n?]+)/g;

export interface Import {
  importer: string;
  /** Where in the importer's text the specifier is. */
  offset: number;
}

const stemOf = (path: string): string => path.replace(/(\/index)?\.\w+$/, "");

/** For each file, where it is imported. */
export function importersIn(files: ProjectFiles): Map<string, Import[]> {
  const byEnding = new Map<string, string[]>();
  for (const file of files.all) {
    for (const name of new Set([file, stemOf(file), file.replace(/\.\w+$/, "")])) {
      const parts = name.split("/");
      for (const ending of parts.map((_, index) => parts.slice(index).join("/")))
        byEnding.set(ending, (byEnding.get(ending) ?? []).concat(file).slice(0, 8));
      byEnding.set(`/${name}`, (byEnding.get(`/${name}`) ?? []).concat(file));
    }
  }
  const resolve = (specifier: string, importer: string): string[] => {
    const path = specifier.replace(/\.js$/, "");
    const beside = byEnding.get(`/${posix.join(posix.dirname(importer), path)}`);
    if (path.startsWith(".") || (beside && /\.html?$/.test(importer))) return beside ?? [];
    // An alias such as `@/`, `~/` or `$lib/` stands for some folder, so the rest of the path decides.
    return (path.includes("/") && byEnding.get(path.replace(/^([@~#]?\/|[$@~#])/, ""))) || [];
  };
  const importers = new Map<string, Import[]>();
  for (const importer of [...files.all].filter((file) => FRONT_END_FILE.test(file) && !TEST_FILE.test(file))) {
    for (const { 1: specifier = "", index: offset } of files.text(importer).matchAll(SPECIFIER)) {
      for (const file of resolve(specifier, importer))
        importers.set(file, [...(importers.get(file) ?? []), { importer, offset }]);
    }
  }
  return importers;
}
