// Measures how well symbol anchors tell real changes from noise, on source folders that it is given.
// docs/anchors.md has the command and the method.
import { execFileSync, spawnSync } from "node:child_process";
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { formatSpec } from "../src/anchors/anchor.ts";
import { excerptsOf, symbolsIn } from "../src/anchors/excerpts.ts";
import { judgeAnchors } from "../src/anchors/judge.ts";
import { languageOf } from "../src/anchors/languages/table.ts";
import { withSyntax } from "../src/anchors/syntax/parser.ts";
import { toLf } from "../src/text/lines.ts";

const { values: options, positionals: folders } = parseArgs({
  allowPositionals: true,
  options: {
    ext: { type: "string", default: ".ts" },
    format: { type: "string", multiple: true, default: [] },
    anchors: { type: "string", default: "300" },
    seed: { type: "string", default: "1" },
    keep: { type: "boolean" },
  },
});
const language = languageOf(`file${options.ext}`);
if (!language || folders.length === 0) throw new Error("usage: anchors --ext .py [--format COMMAND]... FOLDER...");
const isPython = language.family === "python";
const ANCHORS_PER_FILE = 4;
const MUTATION_ROUNDS = 3;

let state = Number(options.seed);
function random() {
  state = (state * 48271) % 2147483647;
  return state;
}
const shuffled = (list) =>
  list
    .map((item) => [random(), item])
    .sort((a, b) => a[0] - b[0])
    .map(([, item]) => item);

const scratch = mkdtempSync(join(tmpdir(), "engram-anchors-"));
const root = join(scratch, "repository");
const git = (...args) =>
  execFileSync("git", ["-c", "user.name=bench", "-c", "user.email=bench@example.invalid", ...args], {
    cwd: root,
    stdio: "pipe",
  });

// Edits are found in the raw syntax tree, so they share nothing with the rules that decide what is hashed.
const SWAPS = {
  "+": "-",
  "-": "+",
  "*": "/",
  "/": "*",
  "%": "*",
  "<": "<=",
  "<=": "<",
  ">": ">=",
  ">=": ">",
  "==": "!=",
  "!=": "==",
  "===": "==",
  "!==": "===",
  "&&": "||",
  "||": "&&",
  "??": "||",
  and: "or",
  or: "and",
  "+=": "-=",
  "-=": "+=",
  "++": "--",
  "|": "&",
  "&": "|",
  "<<": ">>",
  is: "is not",
  in: "not in",
};
const BOOLEANS = { true: "false", false: "true", True: "False", False: "True" };
const PARAMETER = { go: "extra int", rust: "extra: u8", java: "int extra" }[language.family] ?? "extra";
const isDocstring = (node) => isPython && node.parent.parent.type === "expression_statement";

// The string in `declare module "x"` or `{ "x": 1 }` is part of the names of the symbols inside.
const isName = ({ parent }) =>
  parent.parent.type === "module" || parent.parent.childForFieldName("key")?.equals(parent);

const MUTATIONS = {
  literal(node) {
    if (node.childCount === 0 && Object.hasOwn(BOOLEANS, node.text)) return BOOLEANS[node.text];
    if (/^(number|integer|float)$|(int|integer|float|point)_literal$/.test(node.type) && node.isNamed) {
      return node.text.replace(/\d(?=\D*$)/, (digit) => (digit === "1" ? "2" : "1"));
    }
    if (/(string_fragment|_content|regex_pattern)$/.test(node.type) && !isDocstring(node) && !isName(node))
      return ` ${node.text}`;
  },
  operator(node) {
    const isOperation = /binary_|_operator|augmented|compound|update_|assignment_(expression|statement)/;
    if (Object.hasOwn(SWAPS, node.type) && isOperation.test(node.parent.type)) return SWAPS[node.type];
  },
  condition(node) {
    if (!node.parent?.childForFieldName("condition")?.equals(node) || /let_|;$/.test(node.type)) return;
    return isPython ? `not (${node.text})` : `(!(${node.text}))`;
  },
  signature(node) {
    if (!/^(formal_parameters|parameters|parameter_list)$/.test(node.type)) return;
    return `(${PARAMETER}${node.namedChildCount > 0 ? ", " : ""}${node.text.slice(1)}`;
  },
  name: (node) => (node.type === "identifier" ? `${node.text}2` : undefined),
};

/** Rewrites each comment, and puts a new one on the line above each statement. */
function commentEdit(node, text) {
  if (/comment$/.test(node.type) && node.isExtra) {
    const line = isPython ? "# other words" : `// other words${node.text.endsWith("\n") ? "\n" : ""}`;
    return { end: node.endIndex, text: node.text.startsWith("/*") ? "/* other words */" : line };
  }
  if (!/_(statement|declaration)$/.test(node.type)) return;
  const indent = text.slice(node.startIndex - node.startPosition.column, node.startIndex);
  if (indent.trim() === "") return { end: node.startIndex, text: `${isPython ? "#" : "//"} a new note\n${indent}` };
}

function editsIn(tree, text) {
  const edits = [];
  for (const pending = [tree]; pending.length > 0; ) {
    const node = pending.pop();
    const start = node.startIndex;
    const comment = commentEdit(node, text);
    if (comment) edits.push({ kind: "comment", start, ...comment });
    if (node.isExtra) continue;
    for (const [kind, mutate] of Object.entries(MUTATIONS)) {
      const mutated = mutate(node);
      if (mutated) edits.push({ kind, start, end: node.endIndex, text: mutated });
    }
    pending.push(...node.children);
  }
  return edits;
}

async function sample() {
  const sources = folders.flatMap((folder) =>
    readdirSync(folder, { recursive: true })
      .sort()
      .map((name) => join(folder, name)),
  );
  const files = [];
  const seen = new Set();
  for (const source of shuffled(
    sources.filter((name) => extname(name) === options.ext && !/testdata|\.d\.ts$/.test(name)),
  )) {
    if (files.flatMap(({ anchors }) => anchors).length >= Number(options.anchors)) break;
    if (!statSync(source).isFile() || statSync(source).size > 40_000) continue;
    const text = toLf(readFileSync(source, "utf8"));
    if (seen.has(text)) continue;
    seen.add(text);
    const path = `f${files.length}${options.ext}`;
    const targets = shuffled(await symbolsIn(path, text)).map((symbol) => ({ path, symbol }));
    const anchors = [];
    for (const [target, [{ hash, spans }]] of await excerptsOf(path, text, targets)) {
      const taken = anchors.flatMap((anchor) => anchor.spans);
      const isApart = spans.every(({ start, end }) => taken.every((other) => other.end <= start || other.start >= end));
      const isLong = spans.some(({ start, end }) => text.slice(start, end).split("\n").length >= 3);
      if (isApart && isLong && anchors.length < ANCHORS_PER_FILE) anchors.push({ ...target, hash, spans });
    }
    if (anchors.length === 0) continue;
    files.push({
      path,
      source,
      text,
      anchors,
      edits: await withSyntax(language.grammar, text, (tree) => editsIn(tree, text)),
    });
  }
  return files;
}

const files = await sample();
const anchors = files.flatMap((file) => file.anchors);
const inside = (edit, anchor) => anchor.spans.some(({ start, end }) => edit.start >= start && edit.end <= end);

function write(editsOf = () => []) {
  for (const file of files) {
    let { text } = file;
    for (const edit of editsOf(file).toSorted((a, b) => b.start - a.start))
      text = text.slice(0, edit.start) + edit.text + text.slice(edit.end);
    writeFileSync(join(root, file.path), text);
  }
}

async function misses(judged, isRight, where = root) {
  const wrong = (await judgeAnchors(where, judged)).filter(({ anchor, verdict }) => !isRight(verdict, anchor));
  for (const { anchor, verdict } of wrong) {
    console.error(
      `  ${verdict.state}: ${formatSpec(anchor)} (${files.find(({ path }) => path === anchor.path).source})`,
    );
  }
  return wrong.length;
}
const isFresh = ({ state }) => state === "fresh";

mkdirSync(root);
write();
git("init");
git("add", ".");
git("commit", "-m", "sample");
console.log(`${options.ext}: ${anchors.length} anchors in ${files.length} files`);

for (const [at, command] of options.format.entries()) {
  write();
  const { status } = spawnSync(command, { cwd: root, shell: true, stdio: "ignore" });
  const formatted = new Map(files.map(({ path }) => [path, toLf(readFileSync(join(root, path), "utf8"))]));
  const rewritten = files.flatMap(({ path, text, anchors }) =>
    anchors.filter(({ spans }) =>
      spans.some(({ start, end }) => !formatted.get(path).includes(text.slice(start, end))),
    ),
  );
  console.log(
    `formatter ${at + 1} (exit ${status}): ${await misses(anchors, isFresh)} false alarms; it rewrote ${rewritten.length} anchors`,
  );
  if (options.keep) git("commit", "--allow-empty", "-am", `formatter ${at + 1}`);
}

write(({ edits }) => edits.filter(({ kind }) => kind === "comment"));
console.log(`comments: ${await misses(anchors, isFresh)} false alarms`);

write(({ edits, anchors }) =>
  edits.filter((edit) => /literal|operator/.test(edit.kind) && !anchors.some((anchor) => inside(edit, anchor))),
);
console.log(`other code: ${await misses(anchors, isFresh)} false alarms`);

for (const kind of Object.keys(MUTATIONS)) {
  const choices = new Map(
    files.flatMap(({ edits, anchors }) =>
      anchors.map((anchor) => [anchor, shuffled(edits.filter((edit) => edit.kind === kind && inside(edit, anchor)))]),
    ),
  );
  let [made, missed] = [0, 0];
  for (let round = 0; round < MUTATION_ROUNDS; round++) {
    write((file) => file.anchors.flatMap((anchor) => choices.get(anchor)[round] ?? []));
    const mutated = anchors.filter((anchor) => choices.get(anchor)[round]);
    made += mutated.length;
    missed += await misses(mutated, (verdict) => !isFresh(verdict));
  }
  console.log(`${kind} mutations: ${made - missed} of ${made} caught`);
}

write();
git("commit", "--allow-empty", "-am", "restore");
const unmoved = git("rev-parse", "HEAD").toString().trim();
for (const [how, nameOf] of [
  ["to another folder", (path) => path],
  ["to unrelated names", (_, at) => `g${at}${options.ext}`],
]) {
  git("reset", "--hard", unmoved);
  mkdirSync(join(root, "elsewhere"));
  const places = new Map(shuffled(files).map(({ path }, at) => [path, `elsewhere/${nameOf(path, at)}`]));
  for (const [path, place] of places) renameSync(join(root, path), join(root, place));
  const isFollowed = (verdict, { path }) => verdict.state === "moved" && verdict.current.path === places.get(path);
  const report = async (when, where) =>
    console.log(`renames ${how}, ${when}: ${await misses(anchors, isFollowed, where)} not followed`);
  await report("uncommitted", root);
  git("add", ".");
  git("commit", "-m", "rename");
  await report("committed", root);
  git("clone", "--depth=1", pathToFileURL(root).href, join(scratch, how));
  await report("shallow clone", join(scratch, how));
}

if (options.keep) console.log(`kept ${root}`);
else rmSync(scratch, { recursive: true, force: true });
