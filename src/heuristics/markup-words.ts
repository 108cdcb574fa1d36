// What a class or the name of a parameter says of an element or a page.

/** Classes of Tailwind, Bootstrap and their like that set one property, and so say nothing of what an element is. */
export const UTILITY = new RegExp(
  "[:[/]|^!?-?(?:(?:inline|block|flex|grid|contents|hidden|relative|absolute|fixed|sticky|static|group|peer|grow|shrink|" +
    "rounded|border|shadow|ring|outline|transition|transform|truncate|underline|uppercase|sr-only)(?:-|$)|" +
    "(?:[mp][trblxyse]?|[whdz]|size|min|max|gap|space|col|order|items|justify|self|place|align|text|bg|fill|stroke|" +
    "font|fs|fw|leading|tracking|float|position|inset|top|right|bottom|left|opacity|cursor|pointer|select|overflow|" +
    "whitespace|appearance|duration|ease|aspect|tw|u)-)",
);
/** Some apps tell their pages apart by the query alone. */
export const ROUTING_PARAMETER = /^(p|r|page|view|route|screen|tab|section|module|controller|action|do)$/i;

export const LOOKS = /^(text|bg|float|d|font|rounded|border|shadow)(-|$)/;
