// The report's files in a run folder.
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import writeFileAtomic from "write-file-atomic";
import { decodeText } from "../core/decode.js";
import { codeOf, messageOf, ProofwalkError } from "../core/errors.js";
import type { Picture } from "../core/finding.js";
import type { Box } from "../core/geometry.js";
import type { Report } from "../core/report.js";
import { oneLine } from "../core/text.js";
import { cropAround } from "../image/draw.js";
import { reportHtml } from "./html/page.js";
import { runMarkdown } from "./markdown/run.js";

/** A full disk or a kill leaves the earlier file whole. */
const replace = (file: string, content: string): Promise<void> => writeFileAtomic(file, content, { fsync: false });

export async function writeReport(folder: string, report: Report): Promise<void> {
  await replace(join(folder, "report.md"), runMarkdown(report, true));
  await replace(join(folder, "report.json"), `${JSON.stringify(report, null, 2)}\n`);
  await replace(join(folder, "report.html"), reportHtml(report));
}

/** Reads a run folder's report.json, or that file itself. */
export async function readReport(path: string): Promise<Report> {
  const file = /\.json$/i.test(path) ? path : join(path, "report.json");
  const rebuild = `Run "proofwalk report ${dirname(file)}" to write it from the journal.`;
  let report: Partial<Report> | null;
  try {
    report = JSON.parse(await decodeText(await readFile(file), file, { lossy: true }));
  } catch (error) {
    if (error instanceof ProofwalkError) throw error;
    if (codeOf(error) === "ENOENT")
      throw new ProofwalkError(`There is no ${file}. Name a run folder. For a run that was killed: ${rebuild}`);
    throw new ProofwalkError(`${file} cannot be read (${oneLine(messageOf(error))}). ${rebuild}`);
  }
  if (typeof report?.schema_version === "number" && report.schema_version > 1) {
    throw new ProofwalkError(
      `${file} is in format ${report.schema_version}, from a newer proofwalk. Upgrade proofwalk to read it.`,
    );
  }
  const lists = [report?.findings, report?.steps, report?.screens, report?.seenOnce, report?.ignored];
  if (report?.schema_version !== 1 || !lists.every(Array.isArray) || !report.coverage) {
    throw new ProofwalkError(`${file} is not a whole proofwalk report. ${rebuild}`);
  }
  return report as Report;
}

/** Writes the crop of `picture` around `boxes`, ringed in red. Paths are relative to `folder`. */
export async function writeEvidence(
  folder: string,
  evidence: { picture: Picture; boxes: readonly Box[]; file: string },
): Promise<void> {
  const { picture, boxes, file } = evidence;
  const { png } = await cropAround({ png: join(folder, picture.file), box: picture.box }, boxes);
  await mkdir(dirname(join(folder, file)), { recursive: true });
  await writeFile(join(folder, file), png);
}
