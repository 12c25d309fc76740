import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { encodeTime } from "ulid";

const TYPES = ["decision", "fact", "fact", "note", "note", "note", "preference", "issue"];
const FIRST_CREATED = Date.UTC(2025, 0, 1);
const PINNED = 3;

/** Fills `base` with an empty home and a git repository of `size` entries, and gives what the cases need to know. */
export function writeStore(base, size, { noteAt, commitEach }) {
  const [root, home] = [join(base, "project"), join(base, "home")];
  const entries = join(root, ".engram", "engrams");
  for (const folder of [entries, home]) mkdirSync(folder, { recursive: true });
  const { PATH, SystemRoot } = process.env;
  const env = { PATH, SystemRoot, HOME: home, USERPROFILE: home, GIT_CONFIG_NOSYSTEM: "1" };
  execFileSync("git", ["init", "-q", "-b", "main"], { cwd: root, env });
  writeFileSync(join(root, ".engram", "config.json"), '{ "version": 1, "tracked": true }\n');

  writeFileSync(join(root, "CLAUDE.md"), "# Tests\n\nRun the linter before the tests.\n");
  const written = Array.from({ length: size }, (_, position) => {
    const { title, body, tags = [], type = TYPES[position % TYPES.length], ...rest } = noteAt(position);
    const id = idAt(position);
    const created = new Date(timeAt(position)).toISOString();
    const fields = { id, title, type, tags, scope: "project", created, updated: created, ...rest };
    const header = Object.entries(position < PINNED ? { ...fields, pinned: true } : fields)
      .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
      .join("");
    const slug = title
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, "-")
      .slice(0, 60);
    const file = join(entries, `${id}-${slug}.md`);
    writeFileSync(file, `---\n${header}---\n${body}\n`);
    return { id, file, title, tag: tags[0] };
  });
  const bytes = written.reduce((sum, { file }) => sum + statSync(file).size, 0);
  if (commitEach) commitOneByOne(root, env, written);
  // Past the middle, where the shapes have their successors.
  const { title, ...entry } = written[Math.min(size - 1, Math.floor(size / 2) + 1)];
  return { root, env, bytes, ...entry, ...queriesFor(title) };
}

export function idAt(position) {
  const random = createHash("sha256").update(String(position)).digest("hex").slice(0, 16);
  return encodeTime(timeAt(position)).toLowerCase() + random;
}

function timeAt(position) {
  return FIRST_CREATED + position * 60_000;
}

function commitOneByOne(root, env, written) {
  const commits = written.map(({ file }, position) => {
    const [path, text] = [`.engram/engrams/${basename(file)}`, readFileSync(file, "utf8")];
    const committer = `committer Bench <bench@example.invalid> ${timeAt(position) / 1000} +0000`;
    return `commit refs/heads/main\n${committer}\ndata 3\nAdd\nM 644 inline ${path}\ndata ${Buffer.byteLength(text)}\n${text}\n`;
  });
  execFileSync("git", ["fast-import", "--quiet"], { cwd: root, env, input: commits.join("") });
  execFileSync("git", ["reset", "-q"], { cwd: root, env });
}

/** The title's three longest words, as they are and with a letter of the longest one doubled. */
function queriesFor(title) {
  const words = title.split(/[\s\p{P}\p{S}]+/u).sort((a, b) => b.length - a.length);
  const query = words.slice(0, 3).join(" ");
  return { query, typo: query.slice(0, 3) + query.slice(2) };
}
