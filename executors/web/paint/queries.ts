import { type Box, intersect, shift } from "../../../src/core/geometry.js";
import type { AuditIssue, Survey, Surveyed } from "../../../src/core/paint-facts.js";
import type { HandlersOf, PaintCapability } from "../../../src/core/queries.js";
import type { FrameLink, PageLink } from "../link.js";
import { causeQuery } from "./causes.js";

/** Anything smaller is a tracker or a helper, with nothing to look at. */
const SMALLEST_FRAME = 8;

/** Asks the page and its frames. A frame may go away at any time, so only the page's failure is one. */
async function askAll<T>(all: FrameLink[], bundle: string, method: string, argument?: unknown) {
  const frames = all.filter(({ box }) => Math.min(box.width, box.height) >= SMALLEST_FRAME);
  const answers = await Promise.all(
    frames.map(async (frame, index) => {
      const call = frame.call<T>(bundle, method, argument);
      const answer = await (index === 0 ? call : call.catch(() => undefined));
      return answer ? [{ answer, frame: index === 0 ? undefined : frame.box }] : [];
    }),
  );
  return answers.flat();
}

/** A frame's survey in the space of the page. */
function placed(survey: Survey, frame: Box): Survey {
  const moved = <T extends { box: Box }>(item: T): T => ({ ...item, box: shift(item.box, frame.x, frame.y) });
  const inside = <T extends Surveyed>(item: T): T => moved({ ...item, shape: `iframe ${item.shape}` });
  return {
    ...survey,
    texts: survey.texts.map(({ paint, ...text }) => ({
      ...inside(text),
      paint: paint && { ...paint, lines: paint.lines.map((line) => shift(line, frame.x, frame.y)) },
    })),
    images: survey.images.map(inside),
    controls: survey.controls.map((control) => inside({ ...control, layer: `${frame.x},${frame.y} ${control.layer}` })),
    loaders: survey.loaders.map(inside).filter(({ box }) => intersect(box, frame)),
    pictures: survey.pictures.map(moved),
  };
}

export function paintQueries(link: PageLink): PaintCapability & HandlersOf<"audit"> {
  /** As of the last survey. Looking them up again would read the whole page anew for each picture. */
  let frames: FrameLink[] = [];
  const tellAll = (method: string) => async (ask: object) => {
    await askAll(frames, "paint", method, ask);
    return null;
  };
  return {
    async survey(ask) {
      if (!ask.only || frames.length > 1) frames = await link.frames();
      const answers = await askAll<Survey>(frames, "paint", "survey", ask);
      const surveys = answers.map(({ answer, frame }) => (frame ? placed(answer, frame) : answer));
      return {
        texts: surveys.flatMap(({ texts }) => texts),
        images: surveys.flatMap(({ images }) => images),
        controls: surveys.flatMap(({ controls }) => controls),
        loaders: surveys.flatMap(({ loaders }) => loaders),
        pictures: surveys.flatMap(({ pictures }) => pictures),
        media: surveys.some(({ media }) => media),
        cut: surveys.some(({ cut }) => cut),
      };
    },
    preparePicture: tellAll("preparePicture"),
    restorePicture: tellAll("restorePicture"),
    causes: causeQuery(link, () => frames),
    async audit() {
      const answers = await askAll<AuditIssue[]>(await link.frames(), "audit", "audit");
      return answers.flatMap(({ answer, frame }) =>
        answer.map(({ element, ...issue }) => ({
          ...issue,
          element: element && frame ? { ...element, box: shift(element.box, frame.x, frame.y) } : element,
        })),
      );
    },
  };
}
