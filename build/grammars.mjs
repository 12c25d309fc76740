import { copyFileSync, mkdirSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, join } from "node:path";

const { resolve } = createRequire(import.meta.url);

/** Copies the parser, and the grammar of each row of `LANGUAGES`, into `folder`. Gives the files' sources. */
export function copyGrammars(folder) {
  // Node 20 cannot import TypeScript, so the table is read as text.
  const rows = readFileSync("src/anchors/languages/table.ts", "utf8").matchAll(/grammar: "(\w+)"/g);
  const sources = [
    resolve("web-tree-sitter/web-tree-sitter.wasm"),
    ...[...rows].map(([, grammar]) => resolve(`@vscode/tree-sitter-wasm/wasm/tree-sitter-${grammar}.wasm`)),
  ];
  mkdirSync(folder, { recursive: true });
  for (const source of sources) copyFileSync(source, join(folder, basename(source)));
  return sources;
}
