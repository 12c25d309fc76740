const under = (...patterns) =>
  new RegExp(`[\\\\/]src[\\\\/](?:${patterns.join("|").replaceAll("/", "[\\\\/]")})\\.ts$`);

/** Modules that reads load together. Left alone they become some forty chunks, each of which costs 0.3 ms to open. */
export const CHUNK_GROUPS = [
  {
    name: "catalog",
    test: under(
      "errors",
      "anchors/(?:anchor|entries)",
      "catalog/(?:catalog|ids|lifecycle|order|problems|select)",
      "cli/output",
      "store/(?:project-path|stores|workspace)",
      "text/(?:lists|markdown|printable|shorten)",
    ),
  },
  { name: "operation", test: under("operations/(?:as-of|operation|shapes)") },
  { name: "ranking", test: under("search/(?:meaning|rank|snippet)") },
  { name: "program", test: under("cli/(?:command|entry-lines|failure|flags|program)") },
];
