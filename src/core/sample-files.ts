// Small files that ship with proofwalk. A step names one as `sample:png`, and so replays on any machine.
import { packageFile } from "./paths.js";

const MEDIA_TYPES = {
  png: "image/png",
  jpg: "image/jpeg",
  pdf: "application/pdf",
  txt: "text/plain",
  csv: "text/csv",
};

export function sampleFile(name: string): { name: string; path: string; mediaType: string } | undefined {
  const [extension, mediaType] = Object.entries(MEDIA_TYPES).find(([each]) => name === `sample:${each}`) ?? [];
  const file = `sample.${extension}`;
  return mediaType ? { name: file, path: packageFile("examples", "uploads", file), mediaType } : undefined;
}

/** A sample that a file field takes, by its `accept` attribute. */
export function sampleFor(accept = "*/*"): string | undefined {
  const allowed = accept.toLowerCase().split(/\s*,\s*/);
  const [extension] =
    Object.entries(MEDIA_TYPES).find(([each, type]) =>
      [`.${each}`, type, type.replace(/\/.*/, "/*"), "*/*"].some((form) => allowed.includes(form)),
    ) ?? [];
  return extension && `sample:${extension}`;
}
