import type { UiNode } from "../../core/observation.js";

/** The cases of `XCUIElement.ElementType`. The index of each is its raw value. */
export const ELEMENT_TYPES: readonly string[] =
  `any other application group window sheet drawer alert dialog button radioButton radioGroup checkBox disclosureTriangle
  popUpButton comboBox menuButton toolbarButton popover keyboard key navigationBar tabBar tabGroup toolbar statusBar
  table tableRow tableColumn outline outlineRow browser collectionView slider pageIndicator progressIndicator
  activityIndicator segmentedControl picker pickerWheel switch toggle link image icon searchField scrollView scrollBar
  staticText textField secureTextField datePicker textView menu menuItem menuBar menuBarItem map webView incrementArrow
  decrementArrow timeline ratingIndicator valueIndicator splitGroup splitter relevanceIndicator colorWell helpTag matte
  dockItem ruler rulerMarker grid levelIndicator cell layoutArea layoutItem handle stepper tab`.split(/\s+/);

/** No executor lists these, so a query for one would call it absent whether it is or not. */
const UNLISTED_TYPES = /^(any|application|key|statusBar|scrollBar)$/;

/** The name of the query for a type, such as `checkBoxes`. */
export const queryName = (type: string): string =>
  type === "other" ? "otherElements" : `${type}${/(x|ch)$/.test(type) ? "es" : "s"}`;

export const QUERIED_TYPES = ELEMENT_TYPES.filter((type) => !UNLISTED_TYPES.test(type));

/** What each role counts as. The first is its `elementType`. */
const TYPES_OF_ROLE: Record<string, string> = {
  button: "button",
  tab: "button tab",
  link: "link",
  text: "staticText",
  heading: "staticText",
  img: "image",
  textbox: "textField",
  searchbox: "searchField",
  spinbutton: "textField stepper",
  combobox: "popUpButton comboBox picker pickerWheel",
  listbox: "picker",
  option: "menuItem",
  checkbox: "checkBox switch toggle",
  switch: "switch toggle checkBox",
  radio: "radioButton",
  radiogroup: "radioGroup",
  slider: "slider",
  progressbar: "progressIndicator activityIndicator",
  list: "table collectionView",
  table: "table",
  grid: "table collectionView grid",
  listitem: "cell",
  row: "cell tableRow",
  tree: "outline",
  treeitem: "outlineRow cell",
  navigation: "navigationBar",
  toolbar: "toolbar",
  tablist: "tabBar tabGroup segmentedControl",
  alertdialog: "alert dialog",
  dialog: "dialog sheet alert popover",
  menu: "menu",
  menubar: "menuBar",
  menuitem: "menuItem",
  menuitemcheckbox: "menuItem",
  menuitemradio: "menuItem",
  window: "window",
  iframe: "webView",
  group: "other group",
};

export const typesOfRole = (role: string): string[] =>
  (Object.hasOwn(TYPES_OF_ROLE, role) ? (TYPES_OF_ROLE[role] ?? "") : "other").split(" ");

/** Every type that finds this node. One that Apple has typed has that type and no other. */
export function typesOf(node: UiNode): string[] {
  const native = /^[A-Z]\w+$/.test(node.tag ?? "") && node.tag?.replace(/^./, (letter) => letter.toLowerCase());
  if (native && ELEMENT_TYPES.includes(native)) return [native];
  if (node.secure) return ["secureTextField"];
  if (node.editable && node.multiline) return ["textView"];
  const types = node.editable && node.role === "combobox" ? ["textField", "comboBox"] : typesOfRole(node.role);
  return node.scroll || node.scrollable ? [...types, "scrollView"] : types;
}
