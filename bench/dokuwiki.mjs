// Debian's DokuWiki (`apt-get install dokuwiki php-cli`), with settings and pages of its own in a scratch folder.
import { spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { chmodSync, cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import pRetry from "p-retry";
import { freePort } from "./free-port.mjs";

const CODE = "/usr/share/dokuwiki";
const STOCK_DATA = "/var/lib/dokuwiki/data";
const FOLDERS = "pages attic media media_attic media_meta meta cache index locks tmp log".split(" ");
const NOBODY = 65534;

/** Anyone may read, and only `editor` may write. */
function addAccount(home, password) {
  const hash = createHash("sha1").update(password).digest("hex");
  writeFileSync(join(home, "users.auth.php"), `editor:${hash}:Team Editor:editor@wiki.example:user\n`);
  writeFileSync(join(home, "acl.auth.php"), "* @ALL 1\n* @user 8\n");
}

function makeWiki() {
  const home = mkdtempSync(join(tmpdir(), "proofwalk-wiki-"));
  chmodSync(home, 0o755);
  for (const folder of FOLDERS) mkdirSync(join(home, "data", folder), { recursive: true });
  for (const folder of ["pages/wiki", "media/wiki"]) {
    const stock = join(STOCK_DATA, folder);
    if (existsSync(stock)) cpSync(stock, join(home, "data", folder), { recursive: true, dereference: true });
  }
  // The server would fetch the feed that this page embeds from another host.
  const syntax = join(home, "data/pages/wiki/syntax.txt");
  if (existsSync(syntax)) writeFileSync(syntax, readFileSync(syntax, "utf8").replace(/^\{\{rss>.*/gm, ""));
  const start = "====== Team wiki ======\n\nRead the [[wiki:welcome]] page, then the [[wiki:syntax]].\n";
  writeFileSync(join(home, "data/pages/start.txt"), start);
  writeFileSync(join(home, "prepend.php"), `<?php define('DOKU_CONF', '${home}/');`);
  const password = process.env.WIKI_PASSWORD;
  if (password) addAccount(home, password);
  const settings = `$conf['savedir'] = '${home}/data'; $conf['useacl'] = ${password ? 1 : 0}; $conf['updatecheck'] = 0;`;
  writeFileSync(join(home, "local.php"), `<?php ${settings}`);
  return home;
}

/** A new wiki each time, open to all unless WIKI_PASSWORD gives the account `editor` one. PHP never runs as root. */
export async function serveDokuWiki({ port } = {}) {
  if (!existsSync(CODE)) throw new Error("DokuWiki is not installed. Run: apt-get install dokuwiki php-cli");
  const home = makeWiki();
  const user = process.getuid() === 0 ? { uid: NOBODY, gid: NOBODY } : {};
  if (user.uid) await execa("chown", ["-R", `${NOBODY}:${NOBODY}`, home]);
  const address = `127.0.0.1:${port || (await freePort())}`;
  const flags = ["-d", `auto_prepend_file=${home}/prepend.php`, "-S", address, "-t", CODE];
  const php = spawn("php", flags, { ...user, cwd: home, stdio: "ignore" });
  const close = () => {
    php.kill();
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  };
  process.once("exit", close);
  const url = `http://${address}/doku.php`;
  await pRetry(() => fetch(url), { retries: 50, factor: 1, minTimeout: 200 });
  return { origin: `http://${address}`, url, close };
}
