// Times the built command and library beside the floor. docs/figures.md gives the method.
import { mkdtempSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { Command, InvalidArgumentError, Option } from "commander";
import { CASES } from "./cases.mjs";
import { measure } from "./measure.mjs";
import { readNotes } from "./notes.mjs";
import { SHAPES } from "./shapes.mjs";
import { writeStore } from "./store.mjs";

const GENERATED_SIZES = [1000, 10_000];

const program = new Command("npm run bench --")
  .option("--sizes <n,n>", `entries in each store; by default ${GENERATED_SIZES}, or as many as --notes has`, (text) =>
    text.split(",").map(count),
  )
  .option("--notes <file>", "JSON Lines with title, body and tags, repeated to fill each size")
  .addOption(
    new Option("--shape <name>", "the kind of generated store")
      .choices(Object.keys(SHAPES))
      .default("plain")
      .conflicts("notes"),
  )
  .option("--runs <n>", "pairs for each case", count, 15)
  .option("--only <pattern>", "only the cases whose name matches this regular expression", "")
  .parse();
const options = program.opts();
const cases = CASES.filter(({ name }) => new RegExp(options.only).test(name));
if (cases.length === 0) program.error(`No case matches "${options.only}".`);
// npm starts a script in the package's folder, wherever it was typed.
const notes = options.notes && readNotes(resolve(process.env.INIT_CWD ?? ".", options.notes));
const shape = notes ? { noteAt: (position) => notes[position % notes.length] } : SHAPES[options.shape];

console.log(`Node ${process.version}, ${process.platform} ${process.arch}, ${cpus().length} x ${cpus()[0]?.model}`);
for (const size of options.sizes ?? (notes ? [notes.length] : GENERATED_SIZES)) {
  const base = mkdtempSync(join(tmpdir(), "engram-bench-"));
  try {
    const store = writeStore(base, size, shape);
    console.log(`\n${size} entries, query "${store.query}"`);
    printRow("case", "ms", "floor ms", "ratio", "range", "peak MB");
    for (const row of cases.filter(({ mostBytes = Infinity }) => store.bytes <= mostBytes)) {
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
