// The one table of allowed imports. A folder imports from rows above it, or from its own row without a cycle.
const ROWS = [
  ["core"],
  ["snapshot", "image", "heuristics"],
  ["step", "gather", "checks", "models", "journal", "source"],
  ["run"],
  ["agents", "findings", "report"],
  ["xcuitest"],
  ["commands"],
  ["cli", "mcp", "host"],
  ["entry"],
];

const folders = (names) => `^src/(${names.join("|")})/`;
const rule = (name, from, to) => ({ name, severity: "error", from, to });

module.exports = {
  forbidden: [
    ...ROWS.slice(0, -1).map((row, index) =>
      rule(`${row[0]}-row-imports-upwards`, { path: folders(row) }, { path: folders(ROWS.slice(index + 1).flat()) }),
    ),
    rule("no-cycle", {}, { circular: true }),
    rule("only-entry-names-an-executor", { path: "^src/", pathNot: "^src/entry/" }, { path: "^executors/" }),
    rule("executors-import-only-core", { path: "^executors/" }, { path: "^src/", pathNot: "^src/core/" }),
    rule(
      "executors-share-through-shared",
      { path: "^executors/(web|desktop|ios|android|shared)/" },
      { path: "^executors/", pathNot: "^executors/($1|shared)/" },
    ),
    rule("page-code-has-no-node", { path: "^executors/web/page/" }, { dependencyTypes: ["core"] }),
    rule("core-has-no-io", { path: "^src/core/" }, { path: "^(node:)?(fs|net|http|https|child_process)(/|$)" }),
  ],
  options: {
    parser: "swc",
    doNotFollow: { path: "node_modules" },
    enhancedResolveOptions: { exportsFields: ["exports"], conditionNames: ["import", "node", "default"] },
  },
};
