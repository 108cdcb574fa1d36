// The routes that an app's router declares: the pages that no link has shown, and which addresses are one route.
import type { Policy } from "../../core/driver.js";
import { quote } from "../../core/text.js";
import { originOf, pageAddress, routeOf } from "../../snapshot/page/addresses.js";
import { addressRisk } from "../../snapshot/risk.js";
import { excludedPath } from "../../step/exclude.js";
import type { AvailableMove } from "./move.js";

const partsOf = (route: string): string[] => route.split("/").filter(Boolean);

export class DeclaredRoutes {
  /** Such as `/orders/:id`. Those with the fewest parameters come first, as they do in a router. */
  list: string[] = [];
  private home?: string;

  /** Gives a move for each of the routes that has no parameter. */
  declare(addresses: readonly string[], policy: Policy): AvailableMove[] {
    const open = addresses.filter(
      (address) =>
        policy.origins.includes(originOf(address)) && !addressRisk(address) && !excludedPath(address, policy),
    );
    const routes = open.map((address) => routeOf(pageAddress(address.replace(/(?<=\/:\w+)[(?][^/]*/g, ""))));
    this.list = [...new Set([...this.list, ...routes])].sort((a, b) => a.split(":").length - b.split(":").length);
    return open
      .filter((url) => !url.includes("/:"))
      .map(pageAddress)
      .map((url) => ({
        ...{ key: `route ${url}`, type: "route", label: `the route ${quote(routeOf(url))}`, words: routeOf(url) },
        ...{ does: { verb: "open", url }, address: url, framing: true, similar: [] },
      }));
  }

  /** The declared route that covers this one, or else this one. */
  covering(route: string): string {
    const [path = ""] = route.split("#");
    this.home ??= path;
    // On any other page than the first, what follows `#/` is a place in an embedded tool, such as an API reference.
    if (path !== this.home && path !== route) return path;
    const parts = partsOf(route);
    const covers = (own: string[]): boolean =>
      own.length === parts.length && own.every((part, at) => part.startsWith(":") || part === parts[at]);
    return this.list.find((declared) => covers(partsOf(declared))) ?? route;
  }
}
