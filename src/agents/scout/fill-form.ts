// Fills in a form and sends it, a field a step, since each answer can change what it asks next.
import { captionOf } from "../../checks/scenario/model/forms.js";
import { pastToasts } from "../../checks/scenario/tester.js";
import type { Action } from "../../core/action.js";
import type { UiNode } from "../../core/observation.js";
import { sampleFor } from "../../core/sample-files.js";
import { fold } from "../../core/text.js";
import { refuses } from "../../heuristics/label-words.js";
import { press, type Task } from "../../run/task.js";
import { controlsOf, firstChoices } from "../../snapshot/page/choices.js";
import * as forms from "../../snapshot/page/forms.js";
import { distinctFrom, valueFor } from "../../snapshot/page/values.js";
import { type PageView, signatureOf } from "../../snapshot/page/view.js";
import { isPicker, isUnpicked, pick } from "./pick.js";

const MOST = { fields: 40, pickers: 6, choices: 5 };

interface Filling {
  mark: string;
  /** What a search is given. */
  query?: string;
  /** Without it, the fields are only filled. */
  send: boolean;
  login?: { user: string; password: string };
}

/** Whether a refusal names a field, as "Phone must have ten digits" does, or its value. */
function isBlamed(field: UiNode, said: string): boolean {
  const name = fold(field.name).replace(/[\s*:]+$/, "");
  const isTaken = /already|in use|taken/i.test(said) && said.split(/[^\p{L}\p{N}-]+/u).includes(field.value || " ");
  return forms.takesText(field) && (isTaken || (name.length > 2 && refuses(said) && fold(said).includes(name)));
}

export class FormFiller {
  sent = false;
  private readonly handled = new Set<string>();
  private pickers = 0;
  private hasDate = false;

  constructor(
    private readonly first: forms.PageForm,
    private view: PageView,
    private readonly how: Filling,
  ) {}

  *steps(): Task {
    const { query, send } = this.how;
    if (query !== undefined) return yield* this.search();
    yield* this.fillIn();
    if (send && this.form?.submit?.disabled) yield* this.fillTheRest();
    const refusal = yield* this.send();
    if (!refusal) return;
    for (const key of refusal.blamed) this.handled.delete(key);
    const entered = this.handled.size;
    yield* this.enter((form) => form.fields.filter((field) => refusal.blamed.includes(this.keyOf(field))), true);
    yield* this.enter(forms.fieldsToFill);
    if (refusal.blamed.length === 0) yield* this.fillTheRest();
    if (this.handled.size > entered) yield* this.send();
  }

  private *search(): Task {
    const { length } = this.view.nodes;
    yield* this.enter(({ fields }) => fields.filter(forms.takesText));
    // A search that answers as one types needs no Enter.
    if (this.view.nodes.length >= length || this.form?.submit) yield* this.send();
  }

  private get form(): forms.PageForm | undefined {
    return forms.sameFormOn(this.view, this.first);
  }

  /** The same for a control after its page has been drawn or loaded again. */
  private keyOf(node: UiNode): string {
    const sortOf = (each: UiNode): string => (each.name ? signatureOf(each) : each.role);
    const alike = this.view.nodes.filter((other) => other.role === node.role && sortOf(other) === sortOf(node));
    return `${sortOf(node)} ${alike.indexOf(node)}`;
  }

  private take(nodes: UiNode[]): UiNode | undefined {
    const next = nodes.find((node) => !this.handled.has(this.keyOf(node)));
    if (next) this.handled.add(this.keyOf(next));
    return next;
  }

  private *fillIn(): Task {
    for (let before = -1; before < this.handled.size; ) {
      before = this.handled.size;
      yield* this.pickAll(isUnpicked);
      yield* this.enter(forms.fieldsToFill);
    }
  }

  private *pickAll(wanted: (picker: UiNode) => boolean): Task {
    while (this.pickers < MOST.pickers) {
      const picker = this.take(controlsOf(this.view, this.form).filter((node) => isPicker(node) && wanted(node)));
      if (!picker) return;
      this.pickers++;
      this.view = yield* pick(picker, this.view, this.hasDate);
      this.hasDate ||= picker.role !== "combobox";
    }
  }

  /** What a form may need without saying so: its optional fields, and one of each row of stars, cards or boxes. */
  private *fillTheRest(): Task {
    yield* this.pickAll(({ editable, value }) => !(editable && value));
    yield* this.enter(({ fields }) => fields.filter((field) => !field.value && field.checked === undefined));
    for (let made = 0; made < MOST.choices; made++) {
      const choice = this.take(firstChoices(this.view, this.form));
      if (!choice) return;
      ({ view: this.view } = yield press(choice));
    }
  }

  private *enter(wanted: (form: forms.PageForm) => UiNode[], again = false): Task {
    for (let { form } = this; form && this.handled.size < MOST.fields; { form } = this) {
      const field = this.take(wanted(form));
      if (!field) return;
      this.sent = false;
      ({ view: this.view } = yield this.entryFor(field, form, again));
    }
  }

  private entryFor(field: UiNode, { fields }: forms.PageForm, again: boolean): Action {
    const { query, login, mark } = this.how;
    const target = { handle: field.handle };
    const file = field.inputType === "file" && sampleFor(field.rules?.accept);
    if (file) return { verb: "upload", files: [file], target };
    const [user, password, ...more] = fields.filter(forms.takesText);
    const signsIn = login && password?.secure && more.length === 0;
    const given = signsIn && (field === user ? login.user : field === password && login.password);
    const chosen = field.checked === undefined ? forms.choicesOf(field)[0] : "true";
    const labelled = { ...field, name: captionOf(this.view.observation, field) };
    const value = given || (chosen ?? query ?? distinctFrom(valueFor(labelled, mark, again), field, fields));
    return { verb: "set", target, value };
  }

  /** Sends the form. If the app turns it down, this gives the keys of the fields that it blames. */
  private *send(): Task<{ blamed: string[] } | undefined> {
    const { form, view: before } = this;
    const action = this.how.send && form && forms.sending(form);
    this.sent = true;
    if (!action) return undefined;
    const { view, outcome } = yield pastToasts(action, before.observation);
    this.view = view;
    // A toast may lie behind the form's dialog.
    const known = new Set(before.observation.nodes.map(({ name }) => name));
    const news = view.observation.nodes.filter(({ name, actionable }) => !actionable && !known.has(name));
    const said = news
      .map(({ name }) => name)
      .join(" ")
      .trim();
    const { fields } = this.form ?? { fields: [] };
    // A browser calls the required fields invalid once the app has taken the form and emptied it.
    const isKept = fields.length > 0 && !forms.isEmptied(form, { fields }, this.how.mark);
    const blamed = fields.filter((field) => (isKept && field.invalid) || isBlamed(field, said));
    // The refusal of the empty form may still be showing, and then nothing new is said.
    const isIgnored = said === "" && !outcome?.events.some((event) => "method" in event && event.method !== "GET");
    const isRefused = blamed.length > 0 || (isKept && (refuses(said) || isIgnored));
    return isRefused ? { blamed: blamed.map((field) => this.keyOf(field)) } : undefined;
  }
}
