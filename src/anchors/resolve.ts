import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { EngramError } from "../errors.ts";
import { slashedRelative } from "../store/project-path.ts";
import { type Anchor, formatSpec, type Target } from "./anchor.ts";
import { excerptsOf, symbolsIn } from "./excerpts.ts";
import { languageOf } from "./languages/table.ts";
import { nearest, offer } from "./nearest.ts";
import { readOne, type Snapshot, workTreeSnapshot } from "./snapshot.ts";
import { parseSpec } from "./spec.ts";
import { symbolsNamed } from "./syntax/definitions.ts";
import { ABSENT, locate } from "./work-tree.ts";

const SIMILAR = 0.3;
const MAX_LINE_OFFERED = 200;

/** Turns what a user typed into an anchor on today's code. A path is tried from `cwd`, then from the root. */
export async function resolveAnchor(root: string, spec: string, cwd = root): Promise<Anchor> {
  const { target, text } = await resolveTarget(workTreeSnapshot(root), spec, cwd);
  const [excerpt] = (await excerptsOf(target.path, text, [target])).get(target) ?? [];
  if (excerpt) return { ...target, hash: excerpt.hash };
  const lines = new Set(text.split("\n").map((line) => line.trim().slice(0, MAX_LINE_OFFERED)));
  const similar = nearest(target.quote ?? "", [...lines], SIMILAR).map((quote) => JSON.stringify(quote));
  throw new EngramError(
    "not_found",
    `${target.path} does not contain ${JSON.stringify(target.quote)}.`,
    offer(similar, "Copy the text from the file."),
  );
}

/** The real path and full symbol that a spec names, and the file's text. */
export async function resolveTarget(
  snapshot: Snapshot,
  spec: string,
  cwd: string,
): Promise<{ target: Target; text: string }> {
  const onDisk = (path: string): string | undefined =>
    [cwd, snapshot.root].map((base) => resolve(base, path.replaceAll("\\", "/"))).find((file) => existsSync(file));
  const typed = parseSpec(spec, (path) => path !== "" && onDisk(path) !== undefined);
  const file = onDisk(typed.path);
  const real = file === undefined ? ABSENT : locate(snapshot.root, file);
  if (real === ABSENT) {
    const wanted = slashedRelative(snapshot.root, resolve(cwd, typed.path));
    const hint = offer(nearest(wanted, await snapshot.list(), SIMILAR), "Give the path of a file in this repository.");
    throw new EngramError("not_found", `${typed.path} does not exist.`, hint);
  }
  if ("problem" in real) throw unusable(typed.path, real.problem);
  const contents = await readOne(snapshot, real.path);
  if ("problem" in contents) throw unusable(typed.path, contents.problem);
  const target = { ...typed, path: real.path };
  if (typed.symbol !== undefined) target.symbol = await fullSymbol(real.path, contents.text, typed.symbol);
  return { target, text: contents.text };
}

function unusable(path: string, problem: string): EngramError {
  return new EngramError(
    "refused",
    `${path} ${problem}.`,
    "Name a text file that is, or can be, committed to this repository.",
  );
}

async function fullSymbol(path: string, text: string, name: string): Promise<string> {
  const quoteInstead = `Quote the text instead: '${path}::exact text'.`;
  if (!languageOf(path)) throw new EngramError("refused", `Symbols cannot be read from ${path}.`, quoteInstead);
  const symbols = await symbolsIn(path, text);
  const [only, ...others] = symbolsNamed(name, symbols);
  const specs = (names: string[]): string[] => names.map((symbol) => formatSpec({ path, symbol }));
  if (only === undefined) {
    throw new EngramError(
      "not_found",
      `${path} has no symbol ${name}.`,
      offer(specs(nearest(name, symbols)), quoteInstead),
    );
  }
  if (others.length === 0) return only;
  throw new EngramError(
    "ambiguous",
    `${path} has several symbols named ${name}.`,
    offer(specs([only, ...others]), quoteInstead),
  );
}
