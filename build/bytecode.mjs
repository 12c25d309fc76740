import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setFlagsFromString } from "node:v8";
import { Script } from "node:vm";

/** Writes beside each chunk the V8 bytecode that src/cli/launcher.ts starts it from. */
export function writeBytecode(folder) {
  for (const name of readdirSync(folder)) {
    const filename = join(folder, name);
    // Compile every function now, but save under the default flags, since V8 refuses bytecode made under others.
    setFlagsFromString("--no-lazy");
    const script = new Script(readFileSync(filename, "utf8"), { filename });
    setFlagsFromString("--lazy");
    writeFileSync(`${filename}.bin`, script.createCachedData());
  }
}
