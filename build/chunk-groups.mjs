const under = (...patterns) =>
  new RegExp(`[\\\\/]src[\\\\/](?:${patterns.join("|").replaceAll("/", "[\\\\/]")})\\.ts$`);

/** Modules that reads load together. Left alone they become some forty chunks, each of which costs 0.3 ms to open. */
export const CHUNK_GROUPS = [
  {
    name: "catalog",
    test: under(
      "errors",
      "anchors/(?:anchor|entries)",
      "catalog/(?:catalog|guarding|ids|lifecycle|order|problems|select)",
      "cli/output",
      "store/(?:project-path|stores|workspace)",
      "context/frame",
      "text/(?:glob|lists|markdown|printable|shorten)",
    ),
  },
  { name: "operation", test: under("operations/(?:as-of|operation|shapes)") },
  { name: "ranking", test: under("search/(?:meaning|rank|snippet)") },
  { name: "delivery", test: under("context/(?:bodies|deliverable|delivery)") },
  { name: "personal", test: under("store/(?:personal-settings|usage)") },
  { name: "guarding", test: under("guard/(?:decide|entries|sources)") },
  { name: "linking", test: under("links/near") },
  { name: "verdicts", test: under("anchors/(?:quick|storage)") },
  { name: "program", test: under("cli/(?:command|entry-lines|failure|flags|program)") },
];

/** An ES module costs several times as much to open, and the server and the plugins load all of these at their start. */
export const MODULE_GROUPS = [
  ...CHUNK_GROUPS,
  { name: "reading", test: under("operations/(?:context|search|show)") },
  { name: "parsing", test: under("catalog/screen", "store/entry-file") },
  { name: "writing", test: under("operations/(?:add|edit)") },
  { name: "tools", test: under("operations/tools/table") },
];
