// What authors call things, as patterns for the last word of a class, an id or a role. A second string lists libraries.

export const NAMES = {
  popup: [
    "\\w*menu|drop-?(down|up)|pop-?(over|up|per)|tool-?tip|modal|dialog|alertdialog|toast|toaster|snack-?bar|\\w*picker|" +
      "calendar|auto-?complete|suggest(ion)?|type-?ahead|list-?box|fly-?out|drawer|off-?canvas|side-?bar|side-?nav|" +
      "light-?box|cookie|consent|notif(ication|y)?|bottom-?sheet|speed-?dial|overlay-(pane|container)",
    "tippy|Toastify|toastr|notyf|onetrust|cookie-(law|policy|warning)",
  ],
  menu: ["\\w*menu|drop-?down|list-?box|pop-?(over|up)"],
  live: ["alert|status"],
  wrappedPopup: ["tooltip|menu|listbox|dialog|alertdialog|popover|toast|snack-?bar"],
  dialog: ["dialog|alertdialog|modal"],
  locked: ["disabled|locked|inactive|read-?only"],
  navigation: ["\\w*menu|\\w*nav|navigation"],
  carousel: ["\\w*carousel|slide-?show|owl-stage|(swiper|slick|splide|glide|embla|flickity|odometer)(-slider?)?"],
  moving: ["\\w*slider|slide|marquee|ticker"],
  scroller: [
    "scroll(er|bar|able|div)|scroll-?(area|pane|view|container|content)|tabs?-(nav|header|label|wrap)",
    "simplebar|ps(?!-\\w)|os-(host|viewport|content|padding)|" +
      "leaflet-(container|pane)|mapboxgl|maplibregl|gm-style|CodeMirror|cm-(editor|scroller)|monaco-(editor|scrollable)|ace_editor|ace_scroller",
  ],
  canvas: ["map|viewport|editor|virtual(ized)?(-scroll|-grid|-table)?"],
  loading: ["(?<!lazy-)(pre)?load(ing|er)(-indicator|-state)?|spinner(-border|-grow)?|skeleton|busy|shimmer|paywall"],
  chip: ["tag|chip|badge|token|swatch(es)?|breadcrumb|tag-?cloud"],
} satisfies Record<string, [nouns: string, libraries?: string]>;

/** Words for a part, a place or a state of the thing that is named before them. */
export const PARTS =
  "container|wrap|wrapper|holder|outer|inner|content|contents|body|panel|pane|box|area|view|viewport|window|root|" +
  "paper|surface|list|items?|track|stage|group|stack|region|portal|layer|overlay|backdrop|mask|screen|bar|banner|" +
  "notice|message|text|results|options|widget|element|component|main|nav|base|anchor|frame|" +
  "top|right|bottom|left|start|end|[xy]|horizontal|vertical|sm|md|lg|xl|open|opened|active|show|visible|primary|dark|light";

/** The words of a bar that goes away once it is answered. */
export const NOTICE = /\b(cookies|consent)\b|^(accept( all)?|got it|dismiss|close|no,? thanks|[×✕✖])!?$/i;

/** The label of a control that moves a row. */
export const ARROW = /^([‹›«»<>←→❮❯◀▶]|next|prev(ious)?|(chevron|arrow)_\w+)$/i;

/** The label of a control that shows the rest of a text. */
export const MORE =
  /\b(more|expand|full|continue|(see|show|view|read) all|mehr|plus|más|mais|mer|meer|altro)\b|更多|もっと|続き|더\s?보기/i;

/** These are also the first word of a plain label, such as "Full name". */
export const MORE_IF_PRESSED = /^(full|plus|continue)\b/i;
