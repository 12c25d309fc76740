// Fails when a file in src imports from a folder that is not on a lower row than its own.
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

const ROWS = [
  ["cli"],
  ["mcp", "hosts", "ui"],
  ["operations"],
  ["setup", "curate", "ingest"],
  ["guard"],
  ["context", "check", "tasks"],
  ["write"],
  ["search", "links"],
  ["anchors", "provenance", "models"],
  ["catalog"],
  ["store"],
  ["entry", "scan"],
  ["text", "git"],
  ["errors.ts", "version.ts"],
];

const source = process.argv[2] ?? "src";
const folderOf = (path) => relative(source, path).split(sep)[0];
const rowOf = (folder) => ROWS.findIndex((row) => row.includes(folder));

const faults = readdirSync(source, { recursive: true })
  .filter((name) => name.endsWith(".ts"))
  .flatMap((name) => {
    const file = join(source, name);
    const own = folderOf(file);
    if (rowOf(own) === -1) return `${file}: ${own} is on no row`;
    return [...readFileSync(file, "utf8").matchAll(/(?:from|import)\s*\(?\s*"(\.[^"]*\.ts)"/g)]
      .map(([, path]) => folderOf(join(dirname(file), path)))
      .filter((other) => other !== own && rowOf(other) <= rowOf(own))
      .map((other) => `${file}: ${own} may not import ${other}`);
  });

console.log(faults.length > 0 ? faults.join("\n") : "Every import points down.");
process.exitCode = faults.length > 0 ? 1 : 0;
