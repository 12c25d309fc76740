import { existsSync, readFileSync } from "node:fs";
import { join, sep } from "node:path";
import { Script } from "node:vm";
import { personalFolder } from "../store/workspace.ts";

// The binary. Compiling the bundle's chunks takes longer than a search does, so they start from bytecode: the build's
// own where this Node can read it, and else what Node 22 and later keep between runs.

/** Set by the build. */
declare const V8_OF_BUILD: string;
declare const CHUNK_OPENING: string;

const folder = `${__dirname + sep}chunks`;
const loaded = new Map<string, { exports: unknown }>();

function load(request: string): unknown {
  if (!request.startsWith("./")) return require(request.startsWith("../") ? join(folder, request) : request);
  let chunk = loaded.get(request);
  if (!chunk) {
    chunk = { exports: {} };
    loaded.set(request, chunk);
    const filename = folder + sep + request.slice(2);
    const source = `${CHUNK_OPENING + readFileSync(filename, "utf8")}\n})`;
    const script = new Script(source, { filename, cachedData: bytecodeOf(filename) });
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

if (process.versions.v8 === V8_OF_BUILD) load("./main.cjs");
else {
  // Not in Node's default place, the temporary folder, where another user could plant code.
  const home = personalFolder();
  // A read must not change `git status`, and the first write is what hides this folder from git.
  if (existsSync(join(home, ".gitignore"))) require("node:module").enableCompileCache?.(join(home, "cache", "node"));
  require(`${folder + sep}main.cjs`);
}
