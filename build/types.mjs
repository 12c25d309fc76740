import { readdirSync, readFileSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { execaSync } from "execa";

/** Emits the declarations, and keeps those that `entry` reaches. They may need no package, as none is installed. */
export function writeTypes(folder, entry) {
  execaSync("tsc", { preferLocal: true, stdio: "inherit" });
  const reached = new Set([join(folder, entry)]);
  for (const file of reached) {
    for (const [, source] of readFileSync(file, "utf8").matchAll(/(?:\bfrom |\bimport\()"([^"]+)"/g)) {
      if (!source.startsWith(".")) throw new Error(`The library's types reach ${source} through ${file}.`);
      reached.add(join(dirname(file), source.replace(/\.ts$/, ".d.ts")));
    }
  }
  // A folder sorts before what it holds.
  for (const name of readdirSync(folder, { recursive: true }).sort().reverse()) {
    const path = join(folder, name);
    const isNeeded = statSync(path).isDirectory() ? readdirSync(path).length > 0 : reached.has(path);
    if (!isNeeded) rmSync(path, { recursive: true });
  }
}
