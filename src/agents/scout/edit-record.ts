import type { Task } from "../../run/task.js";
import { formsOn, isSearch, type PageForm, sameFormOn, sending } from "../../snapshot/page/forms.js";
import type { PageView } from "../../snapshot/page/view.js";

/** Changes and saves a record that the run made, if the last step has opened a form on it. */
export function* editRecord(before: PageView, opened: PageView, mark: string): Task {
  const fieldIn = ({ fields }: PageForm) =>
    fields.find(
      ({ handle, value, inputType = "text" }) =>
        inputType === "text" && value?.includes(mark) && before.tree.get(handle)?.value !== value,
    );
  const form = formsOn(opened).find((one) => !isSearch(one) && fieldIn(one));
  const field = form && fieldIn(form);
  if (!field) return;
  const { view } = yield { verb: "set", target: { handle: field.handle }, value: `${field.value} edited` };
  const changed = sameFormOn(view, form);
  const save = changed && sending(changed);
  if (save) yield save;
}
