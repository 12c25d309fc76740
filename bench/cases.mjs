import { execFileSync } from "node:child_process";
import { appendFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { anchoredCases } from "./anchored.mjs";
import { runNode, script } from "./measure.mjs";
import { BROWSER_CASES, call, SERVED_CASES } from "./served.mjs";

const engram = (...args) => [script("../dist/cli/engram.cjs"), ...args];
const search = ({ query }) => engram("search", query);
const add = (title, { query }) => engram("add", "--title", title, `A body about ${query}.`);

const hook = (name, event) => ({
  name: `hook: ${name}`,
  args: () => engram("hook", "claude"),
  input: (store) => JSON.stringify({ session_id: `${name}-${store.turn}`, cwd: store.root, ...event(store) }),
});

const shellCall = (command) => ({ hook_event_name: "PreToolUse", tool_name: "Bash", tool_input: { command } });

/** Adds an entry for a case to use up, indexes it, and gives its id. */
function spareEntry(store) {
  const id = runNode(store, add(`Spare entry ${store.turn}`, store)).stdout.trim();
  runNode(store, engram("show", id));
  return id;
}

/** Commits the store as it is, and then changes one entry. */
function commitThenEdit({ root, env, file }) {
  const git = (...args) => execFileSync("git", args, { cwd: root, env });
  git("add", "--all");
  git(
    "-c",
    "user.name=Bench",
    "-c",
    "user.email=bench@example.invalid",
    "-c",
    "gc.auto=0",
    "commit",
    "-qm",
    "Entries",
    "--allow-empty",
  );
  appendFileSync(file, "More.\n");
  git("add", file);
}

/** Three versions of an entry, as git hands them to a merge driver. */
function mergeFiles({ root, file }) {
  return ["", "pinned: false\n", "importance: 3\n"].map((field, side) => {
    const path = join(root, ".git", `merge-${side}`);
    writeFileSync(path, readFileSync(file, "utf8").replace("\n", `\n${field}`));
    return path;
  });
}

/** Writes new notes into a folder, and gives its name. */
function notesFolder({ root, turn, query }, count) {
  const folder = `notes-${count}-${turn}`;
  mkdirSync(join(root, folder), { recursive: true });
  for (let at = 0; at < count; at++) writeFileSync(join(root, folder, `${at}.md`), `# Note ${at}\n\n${query}\n`);
  return folder;
}

const proposeOne = (store) => runNode(store, engram("ingest", notesFolder(store, 1)));

/** Turns capture on, and makes the conversation one turn longer. */
function nextTurn(store) {
  runNode(store, engram("config", "set", "autoCapture", "on"));
  const said = (role, content) => `${JSON.stringify({ message: { role, content } })}\n`;
  const turn = said("user", `Fix test ${store.turn}`) + said("assistant", `It was about ${store.query}.`);
  appendFileSync(join(store.root, "transcript.jsonl"), turn);
}

/**
 * One row for each thing that is timed. Its functions get the store (`root`, one entry's `id`, `file` and `tag`, a `query`
 * for that entry, the same with a `typo`) and a `turn` that differs on every run.
 *
 * args         Node's arguments; its second parameter is what `before` returned
 * before       untimed work before each run
 * input        standard input
 * memory       also report peak memory
 * mostBytes    the largest store that the command takes
 * mostRuns     a cap for slow cases
 * timesItself  the process prints the milliseconds that count
 */
export const CASES = [
  { name: "search", args: search, memory: true },
  { name: "search with a typo", args: ({ typo }) => engram("search", typo) },
  { name: "search a phrase", args: ({ query }) => engram("search", `"${query}"`) },
  { name: "search a prefix", args: ({ query }) => engram("search", `${query.slice(0, 2)}*`) },
  { name: "search a tag", args: ({ tag }) => engram("search", `tag:${tag}`) },
  { name: "context", args: () => engram("context") },
  { name: "context --query", args: ({ query }) => engram("context", "--query", query) },
  { name: "recall", args: ({ query }) => engram("recall", `While I fix the build, remind me: ${query}`) },
  { name: "show", args: ({ id }) => engram("show", id.slice(-8)) },
  { name: "list -n 20", args: () => engram("list", "-n", "20") },
  { name: "list --tag", args: ({ tag }) => engram("list", "--tag", tag, "-n", "20") },
  { name: "list everything", args: () => engram("list", "--json", "--full"), memory: true, mostRuns: 3 },
  hook("start", () => ({ hook_event_name: "SessionStart" })),
  hook("prompt", ({ query }) => ({ hook_event_name: "UserPromptSubmit", prompt: `Help me with ${query}` })),
  hook("file", () => ({ hook_event_name: "PostToolUse", tool_name: "Read", tool_input: { file_path: "src/a.ts" } })),
  hook("allowed command", () => shellCall("cd src && git status | tail -n 20")),
  hook("blocked command", () => shellCall("engram trust 0001")),
  hook("stop", () => ({ hook_event_name: "Stop" })),
  { name: "guard check", args: () => engram("guard", "check", "--", "git status") },
  { name: "guard rules", args: () => engram("guard", "rules") },
  { name: "provenance log", args: () => engram("provenance", "log") },
  { name: "provenance show", args: ({ id }) => engram("provenance", "show", id) },
  { name: "provenance verify", args: () => engram("provenance", "verify") },
  { name: "task list", args: () => engram("task", "list") },
  { name: "task probe", args: () => engram("task", "probe") },
  { name: "library: import and search", args: ({ query }) => call("library", "search", { query, limit: 10 }, 1) },
  ...SERVED_CASES,
  ...BROWSER_CASES,
  { name: "search after one change", before: ({ file }) => appendFileSync(file, "More.\n"), args: search },
  { name: "add", args: (store) => add(`New entry ${store.turn}`, store) },
  { name: "edit", args: ({ id, turn }) => engram("edit", id, "--append", `Line ${turn}.`) },
  { name: "move", before: spareEntry, args: (_, id) => engram("move", id, "--to", "personal") },
  { name: "remove", before: spareEntry, args: (_, id) => engram("remove", id, "--yes") },
  { name: "search --as-of", before: commitThenEdit, args: (store) => [...search(store), "--as-of", "HEAD"] },
  { name: "diff", before: commitThenEdit, args: () => engram("diff") },
  { name: "git pre-commit", before: commitThenEdit, args: () => engram("git", "pre-commit") },
  { name: "git align-merge", before: mergeFiles, args: (_, paths) => engram("git", "align-merge", ...paths) },
  {
    name: "ingest 100 notes",
    before: (store) => notesFolder(store, 100),
    args: (_, folder) => engram("ingest", folder),
    mostRuns: 3,
  },
  { name: "inbox list", args: () => engram("inbox", "list") },
  { name: "inbox reject", before: proposeOne, args: () => engram("inbox", "reject", "--all"), mostRuns: 5 },
  { name: "inbox accept", before: proposeOne, args: () => engram("inbox", "accept", "--all"), mostRuns: 5 },
  {
    ...hook("capture", ({ root }) => ({
      hook_event_name: "Stop",
      session_id: "captured",
      transcript_path: join(root, "transcript.jsonl"),
    })),
    before: nextTurn,
  },
  { name: "check", args: () => engram("check"), mostRuns: 3 },
  { name: "dedupe", args: () => engram("dedupe") },
  { name: "review", args: () => engram("review") },
  { name: "links", args: ({ id }) => engram("links", id) },
  { name: "status", args: () => engram("status") },
  { name: "curate", args: () => engram("curate"), memory: true, mostRuns: 3 },
  { name: "init", args: () => engram("init") },
  { name: "config", args: () => engram("config") },
  { name: "where", args: () => engram("where") },
  { name: "install --dry-run", args: () => engram("install", "claude", "--global", "--dry-run") },
  { name: "uninstall --dry-run", args: () => engram("uninstall", "--global", "--dry-run") },
  { name: "doctor", args: () => engram("doctor"), mostRuns: 3 },
  {
    name: "ui --export",
    args: () => engram("ui", "--export", "site.html"),
    memory: true,
    mostRuns: 3,
    mostBytes: 2 ** 25,
  },
  { name: "inject", args: () => engram("inject") },
  {
    name: "search with no cache",
    before: ({ root }) => rmSync(join(root, ".engram", "cache"), { recursive: true, force: true }),
    args: search,
    memory: true,
    mostRuns: 3,
  },
  ...anchoredCases(engram),
];
