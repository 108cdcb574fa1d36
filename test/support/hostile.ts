import fc from "fast-check";

const PIECES = [
  ...[
    "`",
    "``",
    "```",
    '"',
    "'",
    "\\",
    '\\"',
    "\n",
    "\r\n",
    "\n\n# ",
    "\u2028",
    " ",
    "|",
    "*",
    "_",
    "~~",
    "$x$",
    "1. ",
    "- ",
    "> ",
  ],
  ...[
    "@someone",
    "#12",
    "GH-12",
    "deadbee1",
    ":smile:",
    "/close",
    "www.evil.example",
    "https://evil.example/",
    "a@evil.example",
  ],
  ...[
    "[x](https://evil.example)",
    "![x](x.png)",
    "<img src=x onerror=alert(1)>",
    "</style>",
    "</script>",
    "<!--",
    "]]>",
    "&amp;",
  ],
  ...["\x1b[2J", "\x1b]0;title\x07", "\x9b1m", "\0", "\u202e", "\ud800", "\uffff", "{0}", "*/", "$(id)"],
];

/** Text as a malicious or merely unlucky app would show it. */
export const hostileText = fc
  .array(
    fc.oneof(
      { arbitrary: fc.constantFrom(...PIECES), weight: 3 },
      fc.string({ unit: "binary", maxLength: 4 }),
      fc.string(),
    ),
    { maxLength: 12 },
  )
  .map((pieces) => pieces.join(""));
