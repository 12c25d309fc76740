import { readFileSync } from "node:fs";
import { sep } from "node:path";
import { Script } from "node:vm";

// The binary. It runs the bundle's chunks from bytecode made at build time, because compiling them took longer
// than a search does. Node 20 has no compile cache of its own, and V8 ignores bytecode from another version.

const folder = `${__dirname + sep}chunks`;
const loaded = new Map<string, { exports: unknown }>();

function load(request: string): unknown {
  if (!request.startsWith("./")) return require(request);
  let chunk = loaded.get(request);
  if (!chunk) {
    chunk = { exports: {} };
    loaded.set(request, chunk);
    const filename = folder + sep + request.slice(2);
    const script = new Script(readFileSync(filename, "utf8"), {
      filename,
      cachedData: bytecodeOf(filename),
    });
    script.runInThisContext()(chunk.exports, load, chunk, filename, folder);
  }
  return chunk.exports;
}

/** The largest chunks come without. */
function bytecodeOf(filename: string): Buffer | undefined {
  try {
    return readFileSync(`${filename}.bin`);
  } catch {
    return undefined;
  }
}

load("./main.cjs");
