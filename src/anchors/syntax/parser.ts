import { readFileSync } from "node:fs";
import { setFlagsFromString } from "node:v8";
import { Language as Grammar, type Node, Parser } from "web-tree-sitter";
import { grammarWasm, RUNTIME_WASM, wasmPath } from "./wasm-files.ts";

/** Error recovery is slower than linear, so a file of noise must not be able to stall a command. */
const MAX_PARSE_MS = 10_000;

let runtime: Promise<void> | undefined;
const parsers = new Map<string, Promise<Parser>>();

/** Parses `text` and lends its root to `use`; undefined when the parser gave up. Nodes must not outlive the call. */
export async function withSyntax<T>(grammar: string, text: string, use: (root: Node) => T): Promise<T | undefined> {
  const loading = parsers.get(grammar) ?? loadParser(grammar);
  parsers.set(grammar, loading);
  const parser = await loading;
  const deadline = Date.now() + MAX_PARSE_MS;
  const tree = parser.parse(text, null, { progressCallback: () => Date.now() > deadline });
  if (!tree) {
    parser.reset();
    return undefined;
  }
  try {
    return use(tree.rootNode);
  } finally {
    tree.delete();
  }
}

async function loadParser(grammar: string): Promise<Parser> {
  runtime ??= Parser.init({ locateFile: () => wasmPath(RUNTIME_WASM) });
  await runtime;
  const module = compileUnoptimised(readFileSync(wasmPath(grammarWasm(grammar))));
  return new Parser().setLanguage(Grammar.loadSync(module));
}

declare const WebAssembly: { Module: new (bytes: Uint8Array) => object };

/**
 * A grammar's lexer is one huge function. V8 would optimise it in the background, and the process could not exit
 * until that was done. A module keeps the settings it was compiled under, so they are put back for everyone else.
 */
function compileUnoptimised(bytes: Uint8Array): object {
  if (process.versions.bun) return new WebAssembly.Module(bytes);
  setFlagsFromString("--no-wasm-dynamic-tiering --no-wasm-tier-up");
  try {
    return new WebAssembly.Module(bytes);
  } finally {
    setFlagsFromString("--wasm-dynamic-tiering --wasm-tier-up");
  }
}
