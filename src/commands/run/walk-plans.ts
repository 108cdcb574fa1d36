import type { WalkPlan } from "../../agents/options.js";
import { usageError } from "../../core/errors.js";
import { uniqueBy } from "../../core/group-by.js";
import type { Context } from "../context.js";
import { conditionsOf } from "../target/conditions.js";
import { parseTarget } from "../target/parse.js";
import { type ExploreInput, shardOf } from "./explore-input.js";
import { readSitemap, startAddress } from "./sitemap.js";

/** The walks of this run: every starting point under every set of conditions, or one shard's share of them. */
export async function walkPlansOf(
  input: ExploreInput,
  target: string,
  context: Context,
): Promise<{ walks: WalkPlan[]; starts: string[] }> {
  const { viewport = [], device = [], start = [], sitemap, offline, allowOrigin } = input;
  const sizes = [...viewport.map((viewport) => ({ viewport })), ...device.map((device) => ({ device }))];
  const rest = { ...input, viewport: undefined, device: undefined };
  const all = await Promise.all((sizes.length > 0 ? sizes : [{}]).map((size) => conditionsOf({ ...rest, ...size })));
  const conditions = uniqueBy(all);
  if (target.startsWith("@") && Object.keys(conditions[0] ?? {}).length > 0) {
    throw usageError("A session keeps the conditions that it was opened with. Give them to `session open`.");
  }
  const native =
    !/^(@|\{\{)/.test(target) && !/web/.test(parseTarget(target.replace(/\{\{.*?\}\}/g, "0"), context.cwd).kind);
  if (native && (sitemap || start.length > 0)) throw usageError("--start and --sitemap need a target with addresses.");

  const site = { target, offline, allowOrigin };
  const listed = [...start, ...(sitemap === undefined ? [] : await readSitemap(sitemap, site, context))];
  const starts = [...new Set(listed.map((address) => startAddress(address, site)))];
  const walks = conditions.flatMap((conditions) =>
    starts.length > 0 ? starts.map((start) => ({ conditions, start })) : [{ conditions }],
  );
  const { index, of } = shardOf(input.shard ?? "") ?? { index: 1, of: 1 };
  return { walks: walks.filter((_, position) => position % of === index - 1), starts };
}
