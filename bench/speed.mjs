// Times the built command and library beside the floor. docs/figures.md gives the method.
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { CASES } from "./cases.mjs";
import { measure } from "./measure.mjs";
import { generatedNote, readNotes } from "./notes.mjs";
import { writeStore } from "./store.mjs";

const GENERATED_SIZES = [1000, 10_000];

const program = new Command("npm run bench --")
  .option("--sizes <n,n>", `entries in each store; by default ${GENERATED_SIZES}, or as many as --notes has`, (text) =>
    text.split(",").map(count),
  )
  .option("--notes <file>", "JSON Lines with title, body and tags, repeated to fill each size")
  .option("--runs <n>", "pairs for each case", count, 15)
  .option("--only <text>", "only the cases whose name holds this", "")
  .parse();
const options = program.opts();
const cases = CASES.filter(({ name }) => name.includes(options.only));
if (cases.length === 0) program.error(`No case has "${options.only}" in its name.`);
// npm starts a script in the package's folder, wherever it was typed.
const notes = options.notes && readNotes(resolve(process.env.INIT_CWD ?? ".", options.notes));
const noteAt = notes ? (position) => notes[position % notes.length] : generatedNote;

console.log(`Node ${process.version}, ${process.platform} ${process.arch}, ${cpus().length} x ${cpus()[0]?.model}`);
for (const size of options.sizes ?? (notes ? [notes.length] : GENERATED_SIZES)) {
  const base = mkdtempSync(join(tmpdir(), "engram-bench-"));
  try {
    const store = writeStore(base, size, noteAt);
    console.log(`\n${size} entries, query "${store.query}"`);
    printRow("case", "ms", "floor ms", "ratio", "range", "peak MB");
    for (const row of cases) {
      const { ms, floor, ratio, range, peakBytes } = measure(store, row, options.runs);
      const spread = range.map((each) => each.toFixed(2)).join("-");
      printRow(
        row.name,
        ms.toFixed(1),
        floor.toFixed(1),
        ratio.toFixed(2),
        spread,
        peakBytes ? (peakBytes / 1e6).toFixed(0) : "",
      );
    }
  } finally {
    rmSync(base, { recursive: true, force: true });
  }
}

function count(text) {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("It must be a whole number, 1 or more.");
  return Number(text);
}

function printRow(name, ...cells) {
  console.log((name.padEnd(28) + cells.map((cell) => cell.padStart(12)).join("")).trimEnd());
}
