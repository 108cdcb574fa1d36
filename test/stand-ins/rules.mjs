// What the stand-ins have in common when they check a request.
import sharp from "sharp";

/** The HTTP 400, or other refusal, that the real service would answer with. */
export class Refusal extends Error {
  constructor(message, status = 400) {
    super(message);
    this.status = status;
  }
}

export function demand(holds, message, status) {
  if (!holds) throw new Refusal(message, status);
}

export function onlyKeys(object, allowed, where) {
  const unknown = Object.keys(object).find((key) => !allowed.split(" ").includes(key));
  demand(unknown === undefined, `Unknown parameter: '${where}${unknown}'.`);
}

/** Every call gets exactly one answer, and nothing else gets one. */
export function answersMatch(callIds, answerIds) {
  const same = JSON.stringify([...callIds].sort()) === JSON.stringify([...answerIds].sort());
  demand(same, `The calls [${callIds}] need one result each, but the results are for [${answerIds}].`);
}

/** The subset of JSON Schema that every provider's strict mode takes. */
export function portableSchema(schema, root = true) {
  demand(!root || schema?.type === "object", "The schema's root must be an object.");
  onlyKeys(schema, "type properties required additionalProperties items enum description", "schema.");
  if (schema.items) portableSchema(schema.items, false);
  if (schema.type !== "object") return;
  demand(schema.additionalProperties === false, "'additionalProperties' is required to be false.");
  answersMatch(Object.keys(schema.properties), schema.required ?? []);
  for (const property of Object.values(schema.properties)) portableSchema(property, false);
}

/** A conversation sends all its pictures again each turn, so each is decoded once. */
const decoded = new Map();

/** Decodes a picture, and refuses one that is not what it says or that the service would have to shrink. */
export async function checkedImage(base64, mime, { edge, patch, patches }) {
  const bytes = Buffer.from(base64 ?? "", "base64");
  if (!decoded.has(base64))
    decoded.set(
      base64,
      await sharp(bytes)
        .metadata()
        .catch(() => ({})),
    );
  const { format, width, height } = decoded.get(base64);
  demand(`image/${format}` === mime, `The image is not valid ${mime} data.`);
  const fits = Math.max(width, height) <= edge && Math.ceil(width / patch) * Math.ceil(height / patch) <= patches;
  demand(fits && bytes.length <= 5_000_000, `The image of ${width}x${height} is too large.`);
  return { width, height, bytes };
}

export function checkedDataUrl(url, limits) {
  const [, mime, base64] = /^data:([\w/]+);base64,(.*)$/s.exec(url ?? "") ?? [];
  demand(mime, "The image must be a base64 data URL.");
  return checkedImage(base64, mime, limits);
}

/** A position given as fractions of the picture, in whole units of `extent`. */
export const placed = ({ x, y }, extent) => ({ x: Math.floor(x * extent.width), y: Math.floor(y * extent.height) });

export const GRID = { width: 1000, height: 1000 };

/** The name and arguments of a gesture that calls one of proofwalk's functions, or that is given word for word. */
export function functionCall({ act, note, call }) {
  if (act) return { name: "act", args: { intent: "", number: 0, text: "", ...act } };
  const blank = {
    kind: "visual",
    severity: "medium",
    expected: "",
    quote: "",
    number: 0,
    should_show: "",
    should_not_show: "",
  };
  return note ? { name: "note_finding", args: { ...blank, ...note } } : call;
}
