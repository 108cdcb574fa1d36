import type { Action } from "../../core/action.js";
import type { Policy } from "../../core/driver.js";
import type { Capabilities } from "../../core/executor.js";
import type { UiNode } from "../../core/observation.js";
import type { Untried } from "../../core/planner.js";
import type { PageForm } from "../../snapshot/page/forms.js";

/** Types of move, each with how much a first one is likely to show. */
export const PRIORITY = {
  page: 10,
  /** A named control of the app's frame that leads to no page itself. More pages often lie behind it. */
  menu: 9,
  /** A menu, tab, dialog or fold. */
  opener: 7,
  "empty form": 8,
  form: 9,
  "fruitless search": 4,
  command: 5,
  button: 5,
  /** A link that leads to no page, or something that only a listener makes pressable. */
  clickable: 4,
  choice: 4,
  /** A route that the router declares. A link may yet lead there, with the state that the page needs. */
  route: 5,
  drag: 6,
  "double press": 6,
  switch: 3,
  hover: 3,
  "form part": 1.5,
  /** An item of a tree that has a link to do its work. */
  holder: 1,
  /** Where all of a page is in the tree, scrolling only brings what loads late. */
  scroll: 2.5,
  "blind scroll": 8,
  file: 1,
  exit: 0.8,
  /** It looks irreversible, so it is tried last: its requests are held, and that costs a restart. */
  risky: 0.6,
  /** It switches the language or the theme, or hides or locks something, and so changes all that follows. */
  lasting: 0.1,
} as const;

export type MoveType = keyof typeof PRIORITY;

/** Look-alikes, of which a few stand for all. */
export interface SimilarGroup {
  key: string;
  /** How many are tried while they all lead to much the same. */
  samples: number;
  /** The first, the last and the one with the most text are tried before the others. */
  telling: boolean;
}

/** Something to do on the present screen. */
export interface AvailableMove {
  /** The same wherever and whenever the same thing is available. */
  key: string;
  type: MoveType;
  /** Such as `button "Save"`. */
  label: string;
  /** What the mission is matched against. */
  words: string;
  node?: UiNode;
  /** One step, or a form to fill in. */
  does: Action | { form: PageForm; query?: string; send: boolean };
  /** The page that a link leads to. */
  address?: string;
  /** The key of a move that must be taken first. */
  after?: string;
  framing?: boolean;
  /** It is in the footer, or says no more than a number. */
  minor?: boolean;
  /** The same for large areas with no role that are drawn alike. */
  shape?: string;
  /** It opens or edits a record that the run made. */
  own?: boolean;
  /** Its form is a search, or has a password. */
  searches?: boolean;
  signsIn?: boolean;
  /** Its fields have no button and no form element, so there is nothing to complete. */
  unsent?: boolean;
  similar: SimilarGroup[];
  skip?: Untried["why"];
}

/** A move as the frontier remembers it. */
export interface Move extends Omit<AvailableMove, "node" | "does"> {
  /** Where it was first seen. */
  screen: string;
  page: string;
  /** The same for links to pages that differ only in an id or a number. */
  pattern?: string;
  /** The route that a link leads to, and the section of the app that the move leads to or is in. */
  route?: string;
  section: string;
  /** Its label says that it makes something, which is what most apps are for. */
  creating: boolean;
  /** The pages on which it has been seen, up to a few. */
  pages: Set<string>;
  /** The same for controls with the same words, and for links with the same words that differ only in their query. */
  name: string;
  /** How many steps it takes. */
  steps: number;
  /** From 0 to 1: how well it, or the way to it, matches the mission. */
  mission: number;
  state: "open" | "taken" | "done";
  /** How often it has been made. */
  times: number;
  /** How often it was tried, or set out for, in vain. */
  misses: number;
  /** Set when it is opened again, in place of the priority of its type. */
  priority?: number;
  leadsTo?: string;
  /** What the screen said when it did nothing. It gets one more try where the screen says something else. */
  idleAmid?: Set<string>;
  /** The walk got to it and began it, whatever came of that. */
  reached?: boolean;
  /** It leads to a page just below that of a record which the run has made. */
  isPart?: boolean;
  /** Its form was filled in, and the app took it. */
  completed?: boolean;
}

/** Makes a move pending again, with at least this priority, unless it has been made so many times. */
export function reopen(move: Move, { priority, times }: { priority: number; times: number }): void {
  if (move.state === "taken" || move.times >= times) return;
  move.state = "open";
  move.priority = Math.max(priority, move.priority ?? 0);
}

export interface MoveContext {
  policy: Policy;
  capabilities: Capabilities;
  /** The menu bar is worked through the `menu` verb. */
  hasMenus: boolean;
  /** A word that a search of this app should find. */
  query: string;
  /** The word in the values that the run enters. */
  mark: string;
}

export const sameName = (signature: string): SimilarGroup => ({ key: signature, samples: 3, telling: true });

/** Gives the second "Edit" of a page another key than the first. */
export function numbering(): (key: string) => string {
  const counts = new Map<string, number>();
  return (key) => {
    counts.set(key, (counts.get(key) ?? 0) + 1);
    return `${key} ${counts.get(key)}`;
  };
}
