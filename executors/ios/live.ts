// The live test of a simulator, and what its recording may hold.
import type { TargetOf } from "../../src/core/target.js";
import type { LiveTest } from "../shared/doctor.js";
import type { RecordedCall, Redaction } from "../shared/live/recording.js";
import { asIs, linesLike, scrambleJson, scrambleXml } from "../shared/live/redact.js";
import { SETTINGS_CHECKS } from "../shared/touch/live.js";
import { openIos } from "./open.js";

const SETTINGS_APP = "com.apple.Preferences";

export const iosTest = (udid: string): LiveTest<TargetOf<"ios">> => ({
  name: "iOS",
  target: { kind: "ios", device: udid, bundle: SETTINGS_APP },
  open: openIos,
  checks: SETTINGS_CHECKS,
  remedy: "Boot the simulator again, or try the other --driver.",
});

function wdaReply({ request, reply }: RecordedCall): unknown {
  const { value } = (reply ?? {}) as { value?: unknown };
  if (/\/source$/.test(request)) return { value: scrambleXml(String(value)) };
  const texts = /\/alert\//.test(request) ? /^(value|\d+)$/ : /^(ip|name|label)$/;
  return JSON.parse(scrambleJson(JSON.stringify(reply), texts));
}

/** `udids` are those of every simulator. The log and the build's output are left out. */
export const iosRedaction = (udids: string[]): Redaction => ({
  ids: udids,
  reply: wdaReply,
  output: [
    [/^xcrun simctl list /, (json) => scrambleJson(json, /^name$/)],
    [/^idb ui describe-/, (json) => scrambleJson(json, /^(AXLabel|AXValue|AXUniqueId|placeholder|help|title)$/)],
    [/ launchctl list$/, (list) => linesLike(list, /UIKitApplication:com\.apple\.Preferences/)],
    [/^xcodebuild -version$|^idb ui |^xcrun simctl (ui|launch|terminate|appinfo) /, asIs],
  ],
});
