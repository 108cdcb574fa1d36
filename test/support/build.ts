import { execFileSync } from "node:child_process";

/** Tests run the built CLI and inject the built page bundles, so both must match the source. */
export default function build() {
  execFileSync(process.execPath, ["scripts/build.mjs"], { stdio: "inherit" });
}
