// Shows a run on GitHub: the job's summary, annotations, and one comment on the pull request.
import { existsSync } from "node:fs";
import { appendFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { messageOf } from "../../core/errors.js";
import { Secrets } from "../../core/secrets.js";
import { annotations, commentMarkdown, workflowCommand } from "../../report/github.js";
import { readReport } from "../../report/index.js";
import { relativeUrl } from "../../report/markdown/escape.js";
import { runMarkdown, type SourceUrl } from "../../report/markdown/run.js";
import { repositoryPath } from "../../report/repository.js";
import type { Context } from "../context.js";
import { pagesOf, pullRequestOfJob, request } from "./api.js";

const NO_RUN = "## proofwalk: Nothing was checked\n\nThe run did not start. The job's log says why.\n";

const userSchema = z.object({ login: z.string().optional(), type: z.string().optional() });
const commentsSchema = z.array(z.object({ id: z.int(), body: z.string().default(""), user: userSchema.nullish() }));

/** Anyone can write our marker, so a comment is ours only if a bot, or the token's own user, wrote it. */
async function ownComment(pull: number, marker: string): Promise<number | undefined> {
  const tokenUser = () =>
    request("GET", "/user").then(
      async (reply) => userSchema.parse(await reply.json()).login,
      () => null,
    );
  for await (const page of pagesOf(`issues/${pull}/comments`, {}, commentsSchema)) {
    for (const { id, user } of page.filter(({ body }) => body.startsWith(marker)))
      if (user?.type === "Bot" || user?.login === (await tokenUser())) return id;
  }
  return undefined;
}

async function updateComment(pull: number, name: string, markdown: string): Promise<string> {
  const marker = `<!-- proofwalk:${name} -->`;
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository, GITHUB_RUN_ID: job } = process.env;
  const link = job
    ? `\n[The job](${server}/${repository}/actions/runs/${job}) has the pictures, in the artifact \`${name}\`.\n`
    : "";
  const comment = { body: `${marker}\n${markdown}${link}` };
  try {
    const id = await ownComment(pull, marker);
    const reply = await (id
      ? request("PATCH", `issues/comments/${id}`, comment)
      : request("POST", `issues/${pull}/comments`, comment));
    await reply.body?.cancel();
    return id ? "The comment was updated." : "The comment was written.";
  } catch (error) {
    const advice = 'The job needs "pull-requests: write", which one from a fork never has. Its summary has the report.';
    return workflowCommand("warning", `The comment could not be written: ${messageOf(error)}. ${advice}`);
  }
}

/** A finding's line is one of the commit that the job checked out. */
function sourceUrlIn(cwd: string): SourceUrl | undefined {
  const { GITHUB_SERVER_URL: server, GITHUB_REPOSITORY: repository, GITHUB_SHA: commit } = process.env;
  if (!server || !commit) return undefined;
  return ({ file, line }) =>
    `${server}/${repository}/blob/${commit}/${relativeUrl(repositoryPath(cwd, file))}#L${Number(line)}`;
}

export async function publish(
  input: { run: string; name: string; comment: boolean },
  context: Context,
): Promise<{ text: string }> {
  const [pull, folder] = [await pullRequestOfJob(), await context.runFolder(input.run)];
  // A run that did not start must still replace what an earlier push left in the comment.
  const report = existsSync(join(folder, "report.json"))
    ? new Secrets().redactDeep(await readReport(folder))
    : undefined;
  const summaryFile = process.env.GITHUB_STEP_SUMMARY;
  const sourceUrl = sourceUrlIn(context.cwd);
  if (summaryFile) await appendFile(summaryFile, report ? runMarkdown(report, false, sourceUrl) : NO_RUN);
  const lines = report ? annotations(report, context.cwd) : [];
  if (pull && input.comment)
    lines.push(await updateComment(pull.number, input.name, report ? commentMarkdown(report, sourceUrl) : NO_RUN));
  return { text: lines.join("\n") };
}
