// Reads from a project's own files how its app is started, and where it then answers.
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { detect } from "package-manager-detector/detect";
import { z } from "zod";
import { usageError } from "../../core/errors.js";
import { readJsonFile } from "../files/json-file.js";
import { validate } from "../validate.js";

export interface Project {
  /** Such as "Next.js". */
  kind: string;
  /** Absent where only the server's own output can tell. */
  target?: string;
  serve?: string;
  packageManager: string;
}

/** By the program that the script runs. `config` starts the name of the file that may set another port. */
const DEV_SERVERS = [
  { kind: "Next.js", program: /\bnext\b/, port: 3000, config: "next.config" },
  { kind: "Angular", program: /\bng (serve|s|dev)\b/, port: 4200, config: "angular" },
  { kind: "Nuxt", program: /\bnux[ti]\b/, port: 3000, config: "nuxt.config" },
  { kind: "Astro", program: /\bastro\b/, port: 4321, config: "astro.config" },
  { kind: "Create React App", program: /\breact-scripts start\b/, port: 3000, config: "" },
  { kind: "Vite", program: /\bvite\b(?! (build|preview))/, port: 5173, config: "vite.config" },
];

const manifestSchema = z.object({ scripts: z.record(z.string(), z.string()).default({}) });

async function configText(folder: string, name: string): Promise<string> {
  const paths = ["ts", "js", "mts", "mjs", "cjs", "json"].map((extension) => join(folder, `${name}.${extension}`));
  const path = name && paths.find((each) => existsSync(each));
  return path ? (await readFile(path, "utf8")).replace(/^\s*\/\/.*/gm, "") : "";
}

async function targetOf(
  folder: string,
  script: string,
  server: (typeof DEV_SERVERS)[number],
): Promise<string | undefined> {
  const config = await configText(folder, server.config);
  const inScript = /(?:--port[= ]|-p ?|\bPORT=)(\S+)/.exec(script)?.[1];
  const inConfig = /\b(?:server|serve|devServer)["']?\s*:.*?\bport["']?\s*:\s*([^\s,}]+)/s.exec(
    config.replace(/\b(preview|hmr)\s*:\s*\{[^}]*\}/g, ""),
  )?.[1];
  const port = inScript ?? inConfig ?? `${server.port}`;
  const base = /\b(?:base|basePath)\s*:\s*["'](\/[\w/.-]*)["']/.exec(config)?.[1] ?? "";
  // A port that is worked out at run time, or HTTPS, shows only in what the server prints.
  const isPlain =
    /^\d+$/.test(port) &&
    !/\bhttps\s*:|basicSsl|mkcert|"ssl"\s*:\s*true|--(experimental-)?(https|ssl)/.test(config + script);
  return isPlain ? `http://localhost:${port}${base}` : undefined;
}

export async function readProject(folder: string): Promise<Project> {
  const manifest = join(folder, "package.json");
  const { scripts } = validate(manifestSchema, existsSync(manifest) ? await readJsonFile(manifest) : {}, {
    label: manifest,
  });
  const packageManager = (await detect({ cwd: folder }))?.name ?? "npm";
  const name = ["dev", "start", "serve"].find((each) => scripts[each]);
  if (name) {
    const script = scripts[name] ?? "";
    const server = DEV_SERVERS.find(({ program }) => program.test(script));
    const target = server && (await targetOf(folder, script, server));
    return { kind: server?.kind ?? "Node.js", target, serve: `${packageManager} run ${name}`, packageManager };
  }
  const site = [".", "public", "www", "site", "docs"].find((each) => existsSync(join(folder, each, "index.html")));
  if (site) return { kind: "plain HTML", target: site === "." ? "./" : `./${site}/`, packageManager };
  throw usageError(
    `${folder} has no dev, start or serve script, and no index.html. Run init in the app's folder, or give it --target and --serve.`,
  );
}
