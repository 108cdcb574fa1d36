import { join } from "node:path";
import { z } from "zod";
import { EXIT, ProofwalkError } from "../../core/errors.js";
import { SEVERITIES } from "../../core/finding.js";
import { count, oneLine } from "../../core/text.js";
import { defineCommand } from "../command.js";
import { loadChecks } from "../files/checks.js";
import { fitting, limitFlag, limitOf } from "../limit.js";
import { newRunFolder } from "../session/pool.js";
import { appFlags, usingApp } from "../target/using.js";
import { saveFile } from "./picture.js";

/** Each costs a picture to decode, and few read further. */
const WITH_EVIDENCE = 20;

export const check = defineCommand({
  name: "check",
  group: "look",
  summary: "Run the measured checks on the present screen, and list what is broken.",
  details: "In a session the findings also go into its report.",
  examples: ["check localhost:3000 --viewport 375x667", "check @shop --sweep"],
  input: z.object({
    ...appFlags,
    sweep: z.boolean().optional().describe("Also try widths from 320 to 1400."),
    a11y: z.boolean().optional().describe("Add the full accessibility audit."),
    failOn: z.enum(SEVERITIES).optional().describe("Exit 2 for a finding of this severity or worse."),
    ...limitFlag,
  }),
  positionals: ["target"],
  run: (input, context) =>
    usingApp(input, context, async (driver, lease) => {
      const [{ checkScreen, runByHand }, { applyIgnores }, { groupSightings }, { cropAround }] = await Promise.all([
        import("../../run/by-hand.js"),
        import("../../checks/ignore.js"),
        import("../../checks/group.js"),
        import("../../image/draw.js"),
      ]);
      const { ignore } = await context.config();
      const { presence, dialog, url } = await driver.observe();
      if (dialog) throw new ProofwalkError("A dialog is open, so nothing can be checked. Answer it with dialog first.");
      if (presence !== "running") {
        const exit = presence === "frozen" ? EXIT.error : EXIT.appGone;
        throw new ProofwalkError(`The app is not running in front (${presence}), so nothing can be checked.`, exit);
      }
      const target = driver.secrets.redact(driver.executor.info.target);
      const run =
        lease.run ??
        (await runByHand(newRunFolder("check"), lease.driver, { target, checks: await loadChecks(context) }));
      const { folder } = run.log.journal;
      const { sweep, a11y } = input;
      const { screen = "", sightings, skipped } = await checkScreen(run, { sweep, a11y, signal: context.signal });
      const groups = groupSightings(sightings.map((sighting) => ({ screen, sighting })));
      const found = [];
      for (const [index, { finding, worst }] of groups.entries()) {
        const { picture, elements } = worst.sighting;
        let evidence: string | undefined;
        if (picture && index < WITH_EVIDENCE) {
          const crop = await cropAround(
            { png: join(folder, picture.file), box: picture.box },
            elements.map(({ box }) => box),
          );
          evidence = await saveFile(crop.png, join("screenshots", `check-${finding.id}.png`), { cwd: folder });
        }
        found.push({ ...finding, url, evidence });
      }
      const { findings, ignored } = applyIgnores(found, ignore);
      return { findings, ignored: ignored.length, skipped };
    }),
  render({ findings, ignored, skipped }, input) {
    const text = ({ id, severity, summary, elements, places, widths, cause, evidence }: (typeof findings)[number]) =>
      [
        `${severity} ${id}: ${oneLine(summary, 400)}${places > 1 ? ` (${count(places, "place")})` : ""}`,
        elements[0] && `on ${oneLine(elements[0].selector, 160)}`,
        widths && `at widths ${widths.map((range) => range.join("-")).join(", ")}`,
        cause && `by ${oneLine(cause.rule, 160)}${cause.source ? ` (${oneLine(cause.source)})` : ""}`,
        evidence,
      ]
        .filter(Boolean)
        .join("\n  ");
    const notRun =
      skipped.length > 0 &&
      oneLine(`Not checked: ${skipped.map(({ kind, why }) => `${kind} (${why})`).join("; ")}`, 1000);
    const shown = fitting(findings, limitOf(input) - (notRun || "").length - 200, text);
    return [
      `${findings.length > 0 ? count(findings.length, "finding") : "No findings"} on this screen${ignored ? `; ${ignored} more ignored by the config` : ""}.`,
      ...shown.map(text),
      shown.length < findings.length &&
        `… ${findings.length - shown.length} more left out. Raise --max-chars, or use --json.`,
      notRun,
    ]
      .filter(Boolean)
      .join("\n");
  },
  exit: ({ findings }, { failOn }) =>
    failOn && findings.some(({ severity }) => SEVERITIES.indexOf(severity) >= SEVERITIES.indexOf(failOn))
      ? EXIT.findings
      : EXIT.ok,
});
