import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

/** Only the PDF, HTML and DOCX readers are larger. Their bytecode would take 7 MB of the package, to save little. */
const LARGEST_CHUNK_BYTES = 250_000;

const CHUNK_OPENING = "(function (exports, require, module, __filename, __dirname) {";

/** What the launcher must know to use the bytecode. */
export const LAUNCHER_CONSTANTS = {
  V8_OF_BUILD: JSON.stringify(process.versions.v8),
  CHUNK_OPENING: JSON.stringify(CHUNK_OPENING),
};

/** Writes beside each chunk the V8 bytecode that src/cli/launcher.ts starts it from. */
export function writeBytecode(folder) {
  for (const name of readdirSync(folder)) {
    const filename = join(folder, name);
    if (statSync(filename).size > LARGEST_CHUNK_BYTES) continue;
    // Compile every function now, but save under the default flags, since V8 refuses bytecode made under others.
    setFlagsFromString("--no-lazy");
    const script = new Script(`${CHUNK_OPENING + readFileSync(filename, "utf8")}\n})`, { filename });
    setFlagsFromString("--lazy");
    writeFileSync(`${filename}.bin`, script.createCachedData());
  }
}
