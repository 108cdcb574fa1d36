// Most of a screen has been measured on earlier ones. What is out of view and has not changed needs no new picture.
import type { ImageFact, ScreenFacts, TextContrast, TextFact } from "../../checks/facts.js";
import type { Picture } from "../../core/finding.js";
import { type Box, boxOf, centre, contains, encloses, type Size } from "../../core/geometry.js";
import type { Observation } from "../../core/observation.js";
import type { Survey, Surveyed, SurveyedText } from "../../core/paint-facts.js";
import { STRICTEST } from "../../heuristics/thresholds.js";
import { digest } from "../../snapshot/identity.js";
import { isPainted, seemsFaint } from "../contrast/paint.js";
import { type LazyPicture, shows } from "./camera.js";
import type { LiveFact } from "./live-fact.js";

interface PicturedScreen {
  observation: Observation;
  survey: Survey;
  page?: LazyPicture;
  facts: ScreenFacts;
}

/** What the pixels said of an element, and where it is in the picture that shows it. */
interface EarlierReading {
  contrast?: TextContrast;
  flat?: boolean;
  shown?: { picture: Picture; box: Box };
}

type SurveyedElement = Surveyed & Partial<Pick<SurveyedText, "paint" | "exempt"> & Pick<ImageFact, "url">>;

/** Past this many elements all are forgotten, and measured anew. */
const REMEMBERED = 50_000;
const LISTS = ["texts", "controls", "images"] as const;

const sizeOf = ({ width, height }: Box): string => `${Math.round(width)}x${Math.round(height)}`;

/** The same for elements that say the same and are drawn alike, wherever they lie. */
const lookOf = ({ role, name, shape, box, tucked, url, paint, exempt }: SurveyedElement): string =>
  digest(
    JSON.stringify([role, name, shape, sizeOf(box), tucked, url, exempt, paint && { ...paint, lines: undefined }]),
  );

const backgroundOf = ({ url, box, missing }: Survey["pictures"][number]): string =>
  digest([url, sizeOf(box), missing].join());

/** The elements of the screens that were measured under one set of conditions. */
export class SeenElements {
  private readonly known = new Map<string, EarlierReading>();

  /** Whether a picture of the viewport shows all that is new. An empty viewport says nothing of its page. */
  coverAllBeyond(survey: Survey, viewport: Size): boolean {
    const isOut = ({ box }: { box: Box }): boolean => !encloses(boxOf(viewport), box, 1);
    const elements = LISTS.flatMap((list): SurveyedElement[] => survey[list]).filter(
      (each) => !each.tucked && isOut(each),
    );
    const looks = [...elements.map(lookOf), ...survey.pictures.filter(isOut).map(backgroundOf)];
    return !survey.texts.every(isOut) && looks.every((look) => this.known.has(look));
  }

  /** What is known of an element that this screen's picture does not show whole, or that has been proven faint. */
  of({ page }: PicturedScreen, element: SurveyedElement): EarlierReading | undefined {
    const isPictured = page && !element.tucked && encloses(page.capture.box, element.box, 1);
    const known = this.known.get(lookOf(element));
    return !isPictured || (known?.shown && known.contrast?.unproven !== true && known.contrast) ? known : undefined;
  }

  /** Gives such elements their earlier readings and their earlier picture. */
  recall(live: PicturedScreen): void {
    for (const fact of LISTS.flatMap((list) => live.facts[list] as LiveFact[])) {
      const { shown, ...readings } = (!fact.closeUp && this.of(live, fact)) || {};
      Object.assign(fact, readings, shown && { box: shown.box, closeUp: { keep: async () => shown.picture } });
    }
  }

  /** For when a screen has changed while it was measured, so that what was noted of it may be wrong. */
  forget(): void {
    this.known.clear();
  }

  /** Called once the facts have their evidence. */
  async note({ facts, survey, page, observation }: PicturedScreen): Promise<void> {
    if (!page) return;
    if (this.known.size > REMEMBERED) this.known.clear();
    const whole = await page.keep();
    for (const each of survey.pictures) this.known.set(backgroundOf(each), {});
    for (const list of LISTS) {
      const byHandle = new Map(
        (facts[list] as LiveFact<TextFact & Pick<ImageFact, "flat">>[]).map((it) => [it.handle, it]),
      );
      for (const element of survey[list] as SurveyedText[]) {
        const fact = byHandle.get(element.handle);
        const look = lookOf(element);
        if (this.known.get(look)?.shown) continue;
        const { contrast, flat, box = element.box, closeUp, exempt } = fact ?? {};
        // In view, a faint text with no reading may only have been under a menu or a shade.
        const isUnread = isPainted(element) && !contrast && seemsFaint(element, STRICTEST);
        if (isUnread && contains(boxOf(observation.viewport), centre(element.box))) continue;
        if (list === "texts" && exempt !== element.exempt) continue;
        const picture = closeUp ? fact?.picture : shows(page, element) ? whole : undefined;
        this.known.set(look, {
          ...(contrast && { contrast }),
          ...(flat && { flat }),
          shown: picture ? { picture, box } : undefined,
        });
      }
    }
  }
}
