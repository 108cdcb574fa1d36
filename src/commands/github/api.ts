// The few calls to GitHub's REST API that the Action makes, set up from the variables of a workflow's job.
import { readFile } from "node:fs/promises";
import { z } from "zod";
import { messageOf, ProofwalkError, usageError } from "../../core/errors.js";

const REQUEST_MS = 120_000;
const PER_PAGE = 100;
const MOST_PAGES = 30;

const eventSchema = z.object({
  pull_request: z.object({ number: z.int(), base: z.object({ ref: z.string(), sha: z.string() }) }).optional(),
});

export type PullRequest = NonNullable<z.output<typeof eventSchema>["pull_request"]>;

export async function pullRequestOfJob(): Promise<PullRequest | undefined> {
  const file = process.env.GITHUB_EVENT_PATH;
  if (!file) throw usageError("This command is for a job of GitHub Actions: GITHUB_EVENT_PATH is not set.");
  return eventSchema.parse(JSON.parse(await readFile(file, "utf8"))).pull_request;
}

/** A path without a leading slash is under the job's repository. A redirect to another host does not get the token. */
export async function request(method: string, path: string, body?: object): Promise<Response> {
  const { GITHUB_API_URL: api, GITHUB_REPOSITORY: repository, GITHUB_TOKEN: token } = process.env;
  if (!api || !repository || !token)
    throw new ProofwalkError("GITHUB_API_URL, GITHUB_REPOSITORY and GITHUB_TOKEN must be set");
  const response = await fetch(path.startsWith("/") ? api + path : `${api}/repos/${repository}/${path}`, {
    method,
    headers: {
      accept: "application/vnd.github+json",
      authorization: `Bearer ${token}`,
      "content-type": "application/json",
      "user-agent": "proofwalk",
      "x-github-api-version": "2022-11-28",
    },
    body: body && JSON.stringify(body),
    signal: AbortSignal.timeout(REQUEST_MS),
  }).catch((error) => {
    throw new ProofwalkError(`GitHub could not be reached (${messageOf(error.cause ?? error)})`);
  });
  if (response.ok) return response;
  await response.body?.cancel();
  throw new ProofwalkError(`GitHub answered ${response.status} to ${method} ${path.replace(/\?.*/, "")}`);
}

/** The items of a list, a page at a time. */
export async function* pagesOf<Item>(path: string, query: Record<string, string>, items: z.ZodType<Item[]>) {
  for (let page = 1; page <= MOST_PAGES; page++) {
    const search = new URLSearchParams({ ...query, per_page: `${PER_PAGE}`, page: `${page}` });
    const found = items.parse(await (await request("GET", `${path}?${search}`)).json());
    yield found;
    if (found.length < PER_PAGE) return;
  }
}
