import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { runNode } from "./measure.mjs";

const SOURCE_FILES = 5000;
const CHANGED_FILES = 50;
const ANCHORS_AT_ONCE = 100;

const pathOf = (n) => `src/part${n % 50}/file${n}.ts`;

/** About 3 KB: one anchored function, which calls the next file's, and twenty others. */
function source(n, limit = 3) {
  const next = (n + 1) % SOURCE_FILES;
  const helper = (_, at) =>
    `function helper${at}(items: number[], floor = ${at}): number {\n  const kept = items.filter((item) => item > floor);\n  return kept.length * ${n};\n}\n`;
  return [
    `import { runStep${next} } from "../part${next % 50}/file${next}.ts";\n`,
    `export function runStep${n}(tries: number): number {\n  if (tries > ${limit}) return 0;\n  return runStep${next}(tries + 1);\n}\n`,
    ...Array.from({ length: 20 }, helper),
  ].join("\n");
}

function writeSource({ root }, n, limit) {
  mkdirSync(dirname(join(root, pathOf(n))), { recursive: true });
  writeFileSync(join(root, pathOf(n)), source(n, limit));
}

/** Once for a store: adds source files, anchors every tenth entry and the queried one, and commits it all. */
function anchorStore(store, engram) {
  if (existsSync(join(store.root, "src"))) return;
  for (let n = 0; n < SOURCE_FILES; n++) writeSource(store, n);
  const folder = dirname(store.file);
  const tenth = readdirSync(folder).flatMap((name, at) => (at % 10 === 0 ? join(folder, name) : []));
  const files = [...new Set([store.file, ...tenth])].slice(0, SOURCE_FILES);
  for (let start = 0; start < files.length; start += ANCHORS_AT_ONCE) {
    const batch = files.slice(start, start + ANCHORS_AT_ONCE);
    const flags = batch.flatMap((_, at) => ["--anchor", `${pathOf(start + at)}#runStep${start + at}`]);
    const { entry } = JSON.parse(runNode(store, engram("add", "Scratch", "--json", ...flags)).stdout);
    rmSync(entry.path);
    for (const [at, file] of batch.entries()) {
      const field = `\nanchors: ${JSON.stringify([entry.anchors[at]])}\n---\n`;
      writeFileSync(file, readFileSync(file, "utf8").replace("\n---\n", field));
    }
  }
  const settings = ["user.name=Bench", "user.email=bench@example.invalid", "gc.auto=0"].flatMap((each) => ["-c", each]);
  for (const args of [
    ["add", "--all"],
    ["commit", "-qm", "Anchor"],
  ])
    execFileSync("git", [...settings, ...args], { cwd: store.root, env: store.env });
}

/** Rows for `CASES`. They change the store for good, so they come last. */
export function anchoredCases(engram) {
  const forgetVerdicts = ({ root }) => {
    const cache = join(root, ".engram", "cache");
    for (const name of readdirSync(cache)) if (name.startsWith("anchors-")) rmSync(join(cache, name));
  };
  const changeFiles = (store) => {
    for (let n = 0; n < CHANGED_FILES; n++) writeSource(store, n, 4);
  };
  const rows = [
    { name: "search", args: ({ query }) => engram("search", query) },
    { name: "context", args: () => engram("context") },
    { name: "recall", args: () => engram("recall", "--path", pathOf(1)) },
    { name: "first context", before: forgetVerdicts, args: () => engram("context") },
    { name: "add, suggesting", args: ({ turn }) => engram("add", `Call runStep${turn}() before ${pathOf(9)}`) },
    { name: "impact", args: () => engram("impact", "runStep70", "--depth", "2") },
    { name: "check --since", before: changeFiles, args: () => engram("check", "--since", "HEAD") },
    { name: "verify", before: (store) => writeSource(store, 0, store.turn), args: ({ id }) => engram("verify", id) },
  ];
  return rows.map((row) => ({
    ...row,
    name: `anchored: ${row.name}`,
    before(store) {
      anchorStore(store, engram);
      row.before?.(store);
    },
  }));
}
