import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { build } from "rolldown";
import { writeLicences } from "./licences.mjs";

const STYLES = ["theme", "layout", "entry", "graph"];

/** force-graph adds style elements as it loads, which the page's policy forbids. graph.css has what it needs. */
const noInjectedStyles = {
  name: "no-injected-styles",
  transform: (code, id) =>
    /force-graph|float-tooltip/.test(id) ? code.replace(/^styleInject\(\w+\);$/m, "") : undefined,
};

/** Bundles the browser code into the pieces that src/ui/document.ts puts in one file. */
export async function buildPage(folder) {
  const bundle = await build({
    input: "src/ui/page/main.ts",
    // The Markdown parser's `browser` variant decodes entities through innerHTML.
    platform: "neutral",
    resolve: { mainFields: ["module", "main"] },
    plugins: [noInjectedStyles],
    write: false,
    output: { format: "iife", minify: true },
  });
  const [{ code, moduleIds }] = bundle.output;
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/page.js`, code.replace(/<(?=\/script|!--)/gi, "\\x3c"));
  writeFileSync(
    `${folder}/page.css`,
    STYLES.map((name) => readFileSync(`src/ui/page/${name}.css`, "utf8"))
      .join("")
      .replaceAll("\r", ""),
  );
  writeLicences(moduleIds, `${folder}/LICENCES.txt`);
  return bundle;
}
