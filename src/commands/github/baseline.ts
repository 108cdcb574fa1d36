// Fetches the base branch's latest run, which the Action uploaded as an artifact.
import { strFromU8, unzipSync } from "fflate";
import { z } from "zod";
import { messageOf } from "../../core/errors.js";
import { quote } from "../../core/text.js";
import { workflowCommand } from "../../report/github.js";
import type { Context } from "../context.js";
import { saveFile } from "../look/picture.js";
import { type PullRequest, pagesOf, pullRequestOfJob, request } from "./api.js";

const MOST_TRIED = 3;

const run = z.object({
  head_branch: z.string().nullish(),
  head_sha: z.string().optional(),
  repository_id: z.number().optional(),
  head_repository_id: z.number().optional(),
});
const artifactsSchema = z
  .object({
    artifacts: z.array(z.object({ id: z.int(), expired: z.boolean().optional(), workflow_run: run.nullish() })),
  })
  .transform(({ artifacts }) => artifacts);

/** The run of the very commit first, then the newest. A fork's branch may have the base's name, and is not trusted. */
async function artifactsOf(base: PullRequest["base"], name: string): Promise<number[]> {
  for await (const page of pagesOf("actions/artifacts", { name }, artifactsSchema)) {
    const ofBase = page.filter(
      ({ expired, workflow_run: from }) =>
        !expired && from?.head_branch === base.ref && from.head_repository_id === from.repository_id,
    );
    const isExact = (each: (typeof page)[number]): number => Number(each.workflow_run?.head_sha === base.sha);
    if (ofBase.length > 0) return ofBase.sort((a, b) => isExact(b) - isExact(a) || b.id - a.id).map(({ id }) => id);
  }
  return [];
}

/** A run that ended in an error saw too little to be compared with. */
async function reportOf(base: PullRequest["base"], name: string): Promise<Uint8Array | undefined> {
  for (const id of (await artifactsOf(base, name)).slice(0, MOST_TRIED)) {
    const zip = new Uint8Array(await (await request("GET", `actions/artifacts/${id}/zip`)).arrayBuffer());
    const report = unzipSync(zip, { filter: (file) => file.name === "report.json" })["report.json"];
    if (report && JSON.parse(strFromU8(report)).status !== "error") return report;
  }
  return undefined;
}

export async function fetchBaseline(
  { name, out }: { name: string; out: string },
  context: Context,
): Promise<{ text: string; file?: string }> {
  const pull = await pullRequestOfJob();
  if (!pull) return { text: "This is no pull request, so there is nothing to compare with." };
  const without = (why: string) => ({ text: workflowCommand("warning", `Every finding counts as new. ${why}`) });
  try {
    const report = await reportOf(pull.base, name);
    if (!report) return without(`${quote(pull.base.ref)} has no run yet. Let this workflow run on pushes to it.`);
    return { text: `Comparing with the run of ${quote(pull.base.ref)}.`, file: await saveFile(report, out, context) };
  } catch (error) {
    return without(`The base branch's run could not be fetched: ${messageOf(error)}. The job needs "actions: read".`);
  }
}
