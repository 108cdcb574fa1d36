import { readFile } from "node:fs/promises";
import { resolve } from "node:path";
import type { z } from "zod";
import type { Action } from "../../core/action.js";
import { codeOf, messageOf, ProofwalkError, usageError } from "../../core/errors.js";
import type { Box } from "../../core/geometry.js";
import { succeeded, VERDICT_EXIT } from "../../core/outcome.js";
import type { OpenOptions } from "../../core/target.js";
import { variablesIn } from "../../core/template.js";
import { oneLine, quote } from "../../core/text.js";
import { type Comparison, compareShots } from "../../findings/change/compare.js";
import { type KeptPicture, takeShot } from "../../findings/change/shot.js";
import { picturePathOf, readBefore, saveBefore } from "../../findings/change/store.js";
import { decode, flatten } from "../../image/raster.js";
import { actionText } from "../../snapshot/action-text.js";
import type { Context, Lease } from "../context.js";
import { savePicture } from "../look/picture.js";
import { parseSteps } from "../steps/parse.js";
import { performSteps } from "../steps/perform.js";
import { prepareSteps } from "../steps/prepare.js";
import { openOptionsOf, requireTarget } from "../target/flags.js";
import { maskedDriver } from "../target/masked-driver.js";
import { portableTarget } from "../target/parse.js";
import type { afterInput, beforeInput, compareInput } from "./change-input.js";

/** How to take the same shot again. It holds no secret: steps are kept as a journey has them. */
interface PictureSetup {
  target: string;
  options: OpenOptions;
  steps: Action[];
  masks: string[];
  full: boolean;
}

type AfterInput = z.output<typeof afterInput>;
export type PicturedComparison = Comparison & { picture: string };

function boxIn(mask: string): Box | undefined {
  if (!/^\d+(\.\d+)?(\s*,\s*\d+(\.\d+)?){3}$/.test(mask.trim())) return undefined;
  const [x = 0, y = 0, width = 0, height = 0] = mask.split(",").map(Number);
  return { x, y, width, height };
}

const actionsOf = (steps: unknown[], { cwd }: Context): Promise<Action[]> => prepareSteps(parseSteps(steps), [cwd]);

/** Makes the steps, and returns them as another process can make them again. */
async function lead(lease: Lease, actions: readonly Action[], context: Context): Promise<Action[]> {
  const { steps, error } = await performSteps(lease, actions, {}, context);
  if (error) throw new ProofwalkError(error.message, error.exit);
  const failed = steps.find(({ verdict }) => !succeeded(verdict));
  if (!failed) return steps.map(({ replay }) => replay);
  const { action, verdict, summary, hint = "" } = failed;
  const message = `The screen was not reached. ${actionText(action)}: ${verdict}: ${summary}. ${hint}`;
  throw new ProofwalkError(message.trim(), VERDICT_EXIT[verdict]);
}

async function shoot(recipe: PictureSetup, context: Context, onMissing?: (mask: string) => void) {
  await context.variables(variablesIn([recipe.target, recipe.steps]));
  const lease = await context.open(recipe.target, recipe.options);
  try {
    const steps = await lead(lease, recipe.steps, context);
    const masks = recipe.masks.map((mask) => boxIn(mask) ?? mask);
    return {
      steps,
      shot: await takeShot(maskedDriver(lease.driver), { full: recipe.full, masks, signal: context.signal, onMissing }),
    };
  } finally {
    await lease.release();
  }
}

async function show(
  before: KeptPicture,
  after: KeptPicture,
  out: string | undefined,
  context: Context,
): Promise<PicturedComparison> {
  const { png, ...comparison } = await compareShots(before, after);
  return { ...comparison, picture: await savePicture(png, out, context) };
}

export async function runBefore(input: z.output<typeof beforeInput>, context: Context) {
  const { name, masks = [], full } = input;
  const target = requireTarget(input, context);
  const asked = await actionsOf(input.steps ?? [], context);
  const recipe: PictureSetup = { target, options: await openOptionsOf(input, context), steps: asked, masks, full };
  const { steps, shot } = await shoot(recipe, context);
  await saveBefore(name, { ...recipe, target: portableTarget(target, context.cwd), steps }, shot);
  return { name, width: shot.raster.width, height: shot.raster.height };
}

export const targetOfAfter = async ({ name, target }: AfterInput): Promise<string> =>
  target ?? (await readBefore<PictureSetup>(name)).recipe.target;

export async function runAfter(input: AfterInput, context: Context): Promise<PicturedComparison> {
  const { recipe, shot: before } = await readBefore<PictureSetup>(input.name);
  const { target = recipe.target, masks = [] } = input;
  const steps = input.steps ? await actionsOf(input.steps, context) : recipe.steps;
  const { shot } = await shoot({ ...recipe, target, steps, masks: [...recipe.masks, ...masks] }, context, (mask) =>
    context.progress(`Nothing matches the mask ${quote(mask)} now.`),
  );
  return show(before, shot, input.out ?? picturePathOf(input.name), context);
}

async function shotOfFile(file: string, masks: Box[], { cwd }: Context): Promise<KeptPicture> {
  try {
    return {
      raster: flatten(await decode(await readFile(resolve(cwd, file)))),
      scale: 1,
      nodes: [],
      masks,
      moving: [],
    };
  } catch (error) {
    if (codeOf(error) === "ENOENT") throw usageError(`There is no file ${quote(file, 300)}. Check the path.`);
    const why = oneLine(messageOf(error));
    throw new ProofwalkError(
      `${quote(file, 300)} cannot be read as a picture (${why}). Give a PNG, JPEG or WebP file.`,
    );
  }
}

export async function runCompare(input: z.output<typeof compareInput>, context: Context): Promise<PicturedComparison> {
  const masks = (input.masks ?? []).map((mask) => {
    const box = boxIn(mask);
    if (box) return box;
    throw usageError(`The mask ${quote(mask)} is no box. A picture file has no elements, so give X,Y,W,H in pixels.`);
  });
  const inputs = [input.before, input.after].map((file) => resolve(context.cwd, file));
  if (input.out && inputs.includes(resolve(context.cwd, input.out))) {
    throw usageError("--out names one of the two pictures, which would be lost. Choose another file.");
  }
  const [before, after] = [await shotOfFile(input.before, masks, context), await shotOfFile(input.after, [], context)];
  return show(before, after, input.out, context);
}
