import { intersect, shift } from "../../../src/core/geometry.js";
import { causeQuery } from "./causes.js";

/** Anything smaller is a tracker or a helper, with nothing to look at. */
const SMALLEST_FRAME = 8;
/** Asks the page and its frames. A frame may go away at any time, so only the page's failure is one. */
async function askAll(link, bundle, method, argument) {
  const frames = (await link.frames()).filter(({ box }) => Math.min(box.width, box.height) >= SMALLEST_FRAME);
  const answers = await Promise.all(
    frames.map(async (frame, index) => {
      const call = frame.call(bundle, method, argument);
      const answer = await (index === 0 ? call : call.catch(() => undefined));
      return answer ? [{ answer, frame: index === 0 ? undefined : frame.box }] : [];
    }),
  );
  return answers.flat();
}
/** A frame's survey in the space of the page. */
function placed(survey, frame) {
  const moved = (item) => ({ ...item, box: shift(item.box, frame.x, frame.y) });
  const inside = (item) => moved({ ...item, shape: `iframe ${item.shape}` });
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
export function paintQueries(link) {
  const tellAll = (method) => async (ask) => {
    await askAll(link, "paint", method, ask);
    return null;
  };
  return {
    async survey(ask) {
      const answers = await askAll(link, "paint", "survey", ask);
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
    stage: tellAll("stage"),
    unstage: tellAll("unstage"),
    causes: causeQuery(link),
    async audit() {
      const answers = await askAll(link, "audit", "audit");
      return answers.flatMap(({ answer, frame }) =>
        answer.map(({ element, ...issue }) => ({
          ...issue,
          element: element && frame ? { ...element, box: shift(element.box, frame.x, frame.y) } : element,
        })),
      );
    },
  };
}
