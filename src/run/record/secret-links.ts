import type { Action } from "../../core/action.js";
import type { Driver } from "../../core/driver.js";
import type { Observation } from "../../core/observation.js";
import { literalAction } from "../../core/step-texts.js";
import { literalText } from "../../core/template.js";
import { addressOf } from "../../snapshot/address.js";
import { describeElement } from "../../snapshot/describe.js";

/** Remembers the links whose address holds a token, so that a stored journey can press one and needs no token. */
export class SecretLinks {
  /** By the address as a step has it. */
  private readonly paths = new Map<string, Action[]>();

  constructor(private readonly driver: Driver) {}

  note(screen: Observation): void {
    const { secrets, executor } = this.driver;
    const addressFor = (url: string): string => literalText(addressOf(url, executor.info.startUrl));
    if (!screen.url || secrets.values.length === 0) return;
    const page = addressFor(screen.url);
    const isOpen = secrets.redact(page) === page || screen.url === executor.info.startUrl;
    const toPage = this.paths.get(page) ?? (isOpen ? [{ verb: "open" as const, url: page }] : undefined);
    const links = screen.nodes.filter(({ href, visibility }) => href && /^(visible|offscreen)$/.test(visibility));
    const addresses = links.map(({ href = "" }) => addressFor(href));
    const masked = secrets.redactDeep(addresses);
    for (const [index, link] of links.entries()) {
      const address = addresses[index] ?? "";
      if (!toPage || masked[index] === address || this.paths.has(address)) continue;
      this.paths.set(address, [...toPage, literalAction({ verb: "press", target: describeElement(link, screen) })]);
    }
  }

  /** Steps that lead where this one does, if it opens the address of such a link. */
  stepsFor(action: Action): Action[] | undefined {
    return action.verb === "open" ? this.paths.get(action.url) : undefined;
  }
}
