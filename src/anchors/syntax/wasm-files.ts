import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

export const RUNTIME_WASM = "web-tree-sitter.wasm";

export function grammarWasm(grammar: string): string {
  return `tree-sitter-${grammar}.wasm`;
}

/** Bundles sit one or two folders below `dist/`. Run from source, the files come from their packages. */
export function wasmPath(file: string): string {
  const bundled = ["..", "../.."]
    .map((dist) => fileURLToPath(new URL(`${dist}/grammars/${file}`, import.meta.url)))
    .find((path) => existsSync(path));
  if (bundled) return bundled;
  const folder = file === RUNTIME_WASM ? "web-tree-sitter" : "@vscode/tree-sitter-wasm/wasm";
  return createRequire(import.meta.url).resolve(`${folder}/${file}`);
}
