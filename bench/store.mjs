import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { encodeTime } from "ulid";

const TYPES = ["decision", "fact", "fact", "note", "note", "note", "preference", "issue"];
const FIRST_CREATED = Date.UTC(2025, 0, 1);
const PINNED = 3;

/** Fills `base` with an empty home and a git repository of `size` entries, and gives what the cases need to know. */
export function writeStore(base, size, noteAt) {
  const [root, home] = [join(base, "project"), join(base, "home")];
  const entries = join(root, ".engram", "engrams");
  for (const folder of [entries, home]) mkdirSync(folder, { recursive: true });
  const { PATH, SystemRoot } = process.env;
  const env = { PATH, SystemRoot, HOME: home, USERPROFILE: home, GIT_CONFIG_NOSYSTEM: "1" };
  execFileSync("git", ["init", "-q"], { cwd: root, env });
  writeFileSync(join(root, ".engram", "config.json"), '{ "version": 1, "tracked": true }\n');

  const write = (position) => {
    const { title, body, tags = [], type = TYPES[position % TYPES.length] } = noteAt(position);
    const time = FIRST_CREATED + position * 60_000;
    const id =
      encodeTime(time).toLowerCase() + createHash("sha256").update(String(position)).digest("hex").slice(0, 16);
    const created = new Date(time).toISOString();
    const fields = { id, title, type, tags, scope: "project", created, updated: created };
    const header = Object.entries(position < PINNED ? { ...fields, pinned: true } : fields)
      .map(([key, value]) => `${key}: ${JSON.stringify(value)}\n`)
      .join("");
    const slug = title.toLowerCase().replace(/\W+/g, "-").slice(0, 60);
    const file = join(entries, `${id}-${slug}.md`);
    writeFileSync(file, `---\n${header}---\n${body}\n`);
    return { id, file, title };
  };
  const middle = Math.floor(size / 2);
  for (let position = 0; position < size; position++) if (position !== middle) write(position);
  const { id, file, title } = write(middle);
  return { root, env, id, file, ...queriesFor(title) };
}

/** The title's three longest words, as they are and with a letter of the longest one doubled. */
function queriesFor(title) {
  const words = title.split(/[\s\p{P}\p{S}]+/u).sort((a, b) => b.length - a.length);
  const query = words.slice(0, 3).join(" ");
  return { query, typo: query.slice(0, 3) + query.slice(2) };
}
