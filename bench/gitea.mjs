// A seeded Gitea on loopback (`micromamba create -p DIR -c conda-forge gitea`, then GITEA=DIR/bin/gitea).
import { spawn } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import pRetry from "p-retry";
import { freePort } from "./free-port.mjs";

const GITEA = process.env.GITEA ?? "gitea";
const NOBODY = 65534;
export const USER = { name: "maintainer", password: "Harbour-lamp-4417" };
const REPO = `/repos/${USER.name}/lighthouse`;

/** It calls nobody: no update check, avatars, mirrors, migrations or webhooks. */
const settings = (home, port) => `RUN_MODE = prod
WORK_PATH = ${home}
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = ${port}
ROOT_URL = http://127.0.0.1:${port}/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
[security]
INSTALL_LOCK = true
DISABLE_WEBHOOKS = true
PASSWORD_HASH_ALGO = pbkdf2_v1
[repository]
DISABLE_MIGRATIONS = true
[mirror]
ENABLED = false
[openid]
ENABLE_OPENID_SIGNIN = false
[cron.update_checker]
ENABLED = false
[log]
LEVEL = Error
`;

const SEED = [
  ["PATCH", "/user/settings", { language: "en-US", diff_view_style: "unified", description: "Keeper" }],
  [
    "POST",
    "/user/repos",
    { name: "lighthouse", description: "Keeps the lamp lit", auto_init: true, readme: "Default" },
  ],
  ["POST", `${REPO}/labels`, { name: "bug", color: "#ee0701" }],
  ["POST", `${REPO}/milestones`, { title: "Spring" }],
  ["POST", `${REPO}/issues`, { title: "The lamp flickers", body: "- [ ] Check the fuse", labels: [1], milestone: 1 }],
  ["POST", `${REPO}/issues`, { title: "Paint the stairs", closed: true }],
  ["POST", `${REPO}/issues/1/comments`, { body: "It does so in rain only." }],
  ["POST", `${REPO}/contents/fuse.txt`, { content: btoa("16 A\n"), new_branch: "fuse", message: "Add a fuse" }],
  ["POST", `${REPO}/pulls`, { title: "Add a fuse", head: "fuse", base: "main" }],
  ["POST", `${REPO}/releases`, { tag_name: "v1.0", name: "First light" }],
  ["POST", `${REPO}/wiki/new`, { title: "Home", content_base64: btoa("Climb with care.") }],
  ["POST", "/orgs", { username: "keepers" }],
  ["PUT", `/user/starred/${USER.name}/lighthouse`],
];

/** Every seeded record and setting can be read from one of these. */
export const STATE = [
  ...["", "/settings", "/emails", "/starred", "/subscriptions", "/orgs", "/repos", "/keys"].map(
    (path) => `/user${path}`,
  ),
  ...["/orgs/keepers", "/orgs/keepers/teams", "/orgs/keepers/members", "/orgs/keepers/public_members", "/admin/users"],
  ...`labels milestones?state=all issues?state=all issues/1/comments issues/1/reactions pulls?state=all releases tags
      branches branch_protections collaborators topics wiki/page/Home contents/README.md`
    .split(/\s+/)
    .map((path) => `${REPO}/${path}`),
];

/** A new Gitea each time, never run as root. `login` is a journey that signs in with GITEA_PASSWORD. */
export async function serveGitea() {
  const home = mkdtempSync(join(tmpdir(), "proofwalk-gitea-"));
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  writeFileSync(join(home, "app.ini"), settings(home, port));
  if (user.uid) await execa("chown", ["-R", `${NOBODY}:${NOBODY}`, home]);
  const options = { ...user, cwd: home, env: { PATH: process.env.PATH, HOME: home, USER: "nobody" } };
  const config = ["--config", join(home, "app.ini")];
  const account = [
    "--username",
    USER.name,
    "--password",
    USER.password,
    "--email",
    "maintainer@example.com",
    "--admin",
  ];
  await execa(GITEA, [...config, "migrate"], options);
  await execa(GITEA, [...config, "admin", "user", "create", ...account, "--must-change-password=false"], options);
  const gitea = spawn(GITEA, [...config, "web"], { ...options, stdio: "ignore" });
  const close = () => {
    gitea.kill("SIGKILL");
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  };
  process.once("exit", close);

  async function api(method, path, body) {
    const authorization = `Basic ${btoa(`${USER.name}:${USER.password}`)}`;
    const headers = { authorization, "content-type": "application/json" };
    const response = await fetch(`${origin}/api/v1${path}`, { method, headers, body: JSON.stringify(body) });
    const text = await response.text();
    if (!response.ok) throw new Error(`${method} ${path} answered ${response.status}: ${text}`);
    return text && JSON.parse(text);
  }
  await pRetry(() => api("GET", "/user"), { retries: 200, factor: 1, minTimeout: 300 });
  for (const request of SEED) await pRetry(() => api(...request), { retries: 3 });

  const login = join(home, "login.json");
  const steps = [
    "open:/user/login",
    `set:id:user_name=${USER.name}`,
    "set:id:password={{GITEA_PASSWORD}}",
    "key:Enter",
  ];
  writeFileSync(login, JSON.stringify({ schema_version: 1, steps }));
  return { origin, url: `${origin}/`, login, api, close };
}
