import { isRecordId } from "../../checks/keys.js";
import type { Locator } from "../../core/action.js";
import type { Observation, UiNode } from "../../core/observation.js";
import { literalLocator } from "../../core/step-texts.js";
import { literalText } from "../../core/template.js";
import type { ScreenVisit } from "../../journal/entries.js";
import { addressOf } from "../../snapshot/address.js";
import { describeElement } from "../../snapshot/describe.js";

/** A word of an address with the part that follows it, as in `commit/3f2a9c1` or `id=17`. */
const LABELLED_PART = /(?<=([a-z][\w-]*[/=]))[\w-]+/gi;
/** A link shows so many characters of a hash. */
const SHORT_HASH = 7;

/** The last id of a record in an address, and the word that leads up to it. */
function recordIn(address: string): { id: string; lead: string } | undefined {
  const [id, lead] = [...address.matchAll(LABELLED_PART)].findLast(([part]) => isRecordId(part)) ?? [];
  return id && lead ? { id, lead } : undefined;
}

const linksOf = ({ nodes }: Observation): UiNode[] =>
  nodes.filter(({ href, visibility }) => href && /^(visible|offscreen)$/.test(visibility));

/** Remembers where the links to records are, so that a finding's steps need no id, which fresh data does not have. */
export class RecordLinks {
  /** By the address that is linked to, the first screen that had such a link. */
  private readonly screens = new Map<string, Observation>();

  constructor(private readonly startUrl: string | undefined) {}

  note(screen: Observation): void {
    for (const { href = "" } of linksOf(screen))
      if (href !== screen.url && !this.screens.has(href) && recordIn(addressOf(href, this.startUrl)))
        this.screens.set(href, screen);
  }

  stepsTo(url = ""): ScreenVisit["byLink"] {
    const [screen, record] = [this.screens.get(url), recordIn(addressOf(url, this.startUrl))];
    if (!screen?.url || !record) return undefined;
    const showsId = new RegExp(`(?<![a-z\\d])${record.id.slice(0, SHORT_HASH)}`, "i");
    const alike = linksOf(screen).filter(({ href }) => href?.includes(record.lead));
    const described = alike.filter(({ href }) => href === url).map((link) => describeElement(link, screen));
    const byWords = described.find(
      ({ name, within, id, testId }) => name && !showsId.test([name, within, id, testId].join(" ")),
    );
    const place = alike.findIndex(({ href }) => href === url) + 1;
    const target: Locator = byWords ? literalLocator(byWords) : `css:a[href*="${record.lead}"] >> #${place}`;
    return [
      { verb: "open", url: literalText(addressOf(screen.url, this.startUrl)) },
      { verb: "press", target },
    ];
  }
}
