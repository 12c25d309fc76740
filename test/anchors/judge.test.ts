import { execFileSync } from "node:child_process";
import { renameSync, symlinkSync } from "node:fs";
import { join, relative } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { codeDiffs } from "../../src/anchors/code-diff.ts";
import { judgeAnchors } from "../../src/anchors/judge.ts";
import { judgeSince } from "../../src/anchors/since.ts";
import { git, temporaryFolder, writeFiles } from "../support/folders.ts";
import { anchorsOf, commit, repository, states, summary } from "./repository.ts";

const RETRY = "export function retry(run) {\n  const limit = 3;\n  return run(limit);\n}\n";
const WAIT = "export function wait() {\n  return sleep(100);\n}\n";
const FILES = { "net.ts": WAIT + RETRY, "app.yml": "name: app\ntimeout: 30\n" };
const SPECS = ["net.ts#retry", "net.ts", "app.yml::timeout: 30"];

async function anchored(files = FILES, specs = SPECS) {
  const root = repository(files);
  return { root, anchors: await anchorsOf(root, ...specs) };
}

test("an edit elsewhere changes only the whole-file anchor", async () => {
  const { root, anchors } = await anchored();
  writeFiles(root, { "net.ts": WAIT.replace("100", "5") + RETRY, "app.yml": "timeout:   30\nname: other\n" });
  expect(await states(root, anchors)).toEqual(["fresh", "changed net.ts", "fresh"]);
});

test.each([
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["a byte-order mark", (text) => `\ufeff${text}`],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
])("saving with %s changes nothing, on disk or in a commit", async (_, save) => {
  const { root, anchors } = await anchored();
  writeFiles(root, { "net.ts": save(FILES["net.ts"]), "app.yml": save(FILES["app.yml"]) });
  for (const ref of [undefined, commit(root)])
    expect(await states(root, anchors, ref)).toEqual(["fresh", "fresh", "fresh"]);
});

test.each([
  ["300", "changed app.yml"],
  ["30.5", "changed app.yml"],
  ["60", "missing"],
])("a quoted value that becomes %s is %s", async (value, state) => {
  const { root, anchors } = await anchored();
  writeFiles(root, { "app.yml": `timeout: ${value}\n`, "other.yml": "timeout: 30\n" });
  expect((await states(root, anchors))[2]).toBe(state);
});

test("a changed verdict carries the anchor that is fresh now", async () => {
  const { root, anchors } = await anchored();
  writeFiles(root, { "net.ts": RETRY.replace("3", "4") });
  const [{ verdict }] = await judgeAnchors(root, anchors);
  expect(verdict.state).toBe("changed");
  expect(await states(root, [verdict.current])).toEqual(["fresh"]);
  expect(await states(root, anchors, "HEAD")).toEqual(["fresh", "fresh", "fresh"]);
  await expect(states(root, anchors, "--all")).rejects.toThrow("no commit");
});

test("renames are followed uncommitted, committed, later and in a shallow clone", async () => {
  const { root, anchors } = await anchored();
  const moved = ["moved http.ts", "moved http.ts", "moved ünï code.yml"];
  renameSync(join(root, "net.ts"), join(root, "http.ts"));
  renameSync(join(root, "app.yml"), join(root, "ünï code.yml"));
  expect(await states(root, anchors)).toEqual(moved);
  commit(root);
  commit(root);
  expect(await states(root, anchors)).toEqual(moved);
  expect(await states(root, anchors, "HEAD")).toEqual(moved);
  const clone = temporaryFolder();
  git(clone, "clone", "--depth=1", pathToFileURL(root).href, ".");
  expect(await states(clone, anchors)).toEqual(moved);
});

test("a symbol is followed into another file only when unchanged", async () => {
  const { root, anchors } = await anchored(FILES, ["net.ts#retry", "net.ts#wait"]);
  writeFiles(root, { "net.ts": "", "lib/more.js": RETRY + WAIT.replace("100", "5") });
  expect(await states(root, anchors)).toEqual(["moved lib/more.js", "missing"]);
  commit(root);
  expect(await states(root, anchors)).toEqual(["moved lib/more.js", "missing"]);
});

test("a symbol that changed in a renamed file is changed, at the new path", async () => {
  const { root, anchors } = await anchored(FILES, ["net.ts#retry"]);
  git(root, "mv", "net.ts", "http.ts");
  writeFiles(root, { "http.ts": WAIT + RETRY.replace("3", "4") });
  commit(root);
  expect(await states(root, anchors)).toEqual(["changed http.ts"]);
});

test("of two identical copies, the one in the renamed file is followed", async () => {
  const { root, anchors } = await anchored(FILES, ["net.ts#retry"]);
  renameSync(join(root, "net.ts"), join(root, "zzz.ts"));
  writeFiles(root, { "net2.ts": RETRY });
  expect(await states(root, anchors)).toEqual(["moved zzz.ts"]);
});

test("a deleted file's quote, or a deleted empty file, has not moved to an old twin", async () => {
  const files = { "a.yml": "on: true\n", "b.yml": "x: 1\non: true\n", "a/__init__.py": "", "b/__init__.py": "" };
  const { root, anchors } = await anchored(files, ["a.yml::on: true", "a/__init__.py"]);
  git(root, "rm", "a.yml", "a/__init__.py");
  commit(root);
  expect(await states(root, anchors)).toEqual(["missing", "missing"]);
});

test.skipIf(process.platform === "win32")("anchors from a hostile entry read nothing they should not", async () => {
  const root = repository({ ".gitignore": ".env", ".env": "secret", "open.txt": "secret" });
  const outside = temporaryFolder({ "file.txt": "secret" });
  const [anchor] = await anchorsOf(root, "open.txt::secret");
  git(root, "rm", "open.txt");
  commit(root);
  symlinkSync(outside, join(root, "link"));
  symlinkSync("loop", join(root, "loop"));
  execFileSync("mkfifo", [join(root, "pipe")]);
  writeFiles(root, { ".git/note": "secret", "huge.txt": "secret ".repeat(400_000) });
  const file = join(outside, "file.txt");
  const paths = [
    file,
    relative(root, file),
    "link/file.txt",
    ".env",
    ".git/note",
    "pipe",
    "loop",
    "huge.txt",
    "",
    "a\0b",
    "a\nb",
    ":(glob)*",
  ];
  const anchors = paths.map((path) => ({ ...anchor, path }));
  for (const ref of [undefined, "HEAD"]) {
    const judged = await judgeAnchors(root, anchors, ref);
    expect(new Set(summary(judged))).toEqual(new Set(["missing"]));
    expect((await codeDiffs(root, judged)).size).toBe(0);
  }
});

test("judgeSince reports what the branch caused, not what it inherited", async () => {
  const files = { ...FILES, "old.ts": "const a = 1, b = 1;" };
  const { root, anchors } = await anchored(files, ["net.ts#retry", "net.ts#wait", "old.ts#a", "old.ts#b", "app.yml"]);
  writeFiles(root, { "old.ts": "const a = 2, b = 2;", "app.yml": "" });
  const base = commit(root);
  writeFiles(root, { "old.ts": "const a = 2, b = 3;", "net.ts": RETRY.replace("3", "4"), "time.ts": WAIT });
  const caused = ["changed net.ts", "moved time.ts", "changed old.ts"];
  const judged = await judgeSince(root, anchors, base);
  expect(summary(judged)).toEqual(caused);
  expect(judged.map(({ anchor }) => anchor.symbol)).toEqual(["retry", "wait", "b"]);
  expect(await judgeSince(root, anchors, base, "HEAD")).toEqual([]);
  expect(summary(await judgeSince(root, anchors, base, commit(root)))).toEqual(caused);
});

test("the diff shows the symbol alone, against the version that was anchored", async () => {
  const { root, anchors } = await anchored();
  writeFiles(root, { "net.ts": `\n${WAIT.replace("100", "5")}${RETRY.replace("3", "4")}` });
  commit(root);
  writeFiles(root, { "net.ts": `\n${WAIT}${RETRY.replace("3", "5")}` });
  const [judgement] = await judgeAnchors(root, anchors);
  expect((await codeDiffs(root, [judgement])).get(anchors[0])).toBe(
    "@@ -4,4 +5,4 @@\n export function retry(run) {\n-  const limit = 3;\n+  const limit = 5;\n   return run(limit);\n }",
  );
  const clone = temporaryFolder();
  git(clone, "clone", "--depth=1", pathToFileURL(root).href, ".");
  expect((await codeDiffs(clone, await judgeAnchors(clone, anchors))).size).toBe(0);
});

test("the diff of a missing anchor shows what was removed", async () => {
  const { root, anchors } = await anchored();
  git(root, "rm", "app.yml");
  commit(root);
  const [, , judgement] = await judgeAnchors(root, anchors);
  expect((await codeDiffs(root, [judgement])).get(anchors[2])).toBe("@@ -2 +0,0 @@\n-timeout: 30");
});
