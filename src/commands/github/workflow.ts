// The workflow that `init --workflow` writes.
import { join, relative, sep } from "node:path";
import { execa } from "execa";
import { folderWith, repositoryRoot } from "../../report/repository.js";

const INSTALL: Record<string, string> = {
  npm: "npm ci",
  pnpm: "corepack enable && pnpm install --frozen-lockfile",
  yarn: "corepack enable && yarn install",
  bun: "npm install --global bun && bun install --frozen-lockfile",
};

/** A YAML string that GitHub does not take for an expression. */
const literal = (text: string): string => JSON.stringify(text.replaceAll("${{", () => `\${{ '\${{' }}`));

export async function workflowText(folder: string, packageManager: string, serve?: string): Promise<string> {
  const root = repositoryRoot(folder);
  const pathTo = (path: string): string => relative(root, path).replaceAll(sep, "/");
  const action = join("node_modules", "proofwalk");
  const installedIn = folderWith(action, folder) ?? folder;
  const actionPath = pathTo(join(pathTo(installedIn).startsWith("..") ? folder : installedIn, action));
  const head = await execa("git", ["symbolic-ref", "--short", "refs/remotes/origin/HEAD"], {
    cwd: folder,
    reject: false,
  });
  const branches = head.failed ? ["main", "master"] : [head.stdout.replace(/^origin\//, "")];
  const directory = pathTo(folder) && `working-directory: ${literal(pathTo(folder))}`;
  const lines = [
    "name: proofwalk",
    "on:",
    "  pull_request:",
    "  # A run of the base branch is what a pull request is compared with.",
    "  push:",
    `    branches: [${branches.map(literal).join(", ")}]`,
    "permissions:",
    "  actions: read",
    "  contents: read",
    "  pull-requests: write",
    "# An older push must not finish last and write the comment.",
    "concurrency:",
    `  group: proofwalk-\${{ github.event.pull_request.number || github.sha }}`,
    "  cancel-in-progress: true",
    "jobs:",
    "  explore:",
    "    runs-on: ubuntu-latest",
    "    steps:",
    "      - uses: actions/checkout@v5",
    "      - uses: actions/setup-node@v5",
    "        with:",
    "          node-version: 22",
    "          package-manager-cache: false",
    `      - run: ${INSTALL[packageManager] ?? INSTALL.npm}`,
    directory && `        ${directory}`,
    `      - uses: ${literal(`./${actionPath}`)}`,
    "        with:",
    serve && `          serve: ${literal(serve)}`,
    directory && `          ${directory}`,
    "          fail-on: medium",
  ];
  return `${lines.filter(Boolean).join("\n")}\n`;
}
