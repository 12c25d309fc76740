import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { headCommit } from "../../src/git/head.ts";
import { findRepository } from "../../src/git/repository.ts";
import { contentHash } from "../../src/text/sha256.ts";
import { hookedProject } from "../guard/hooked.ts";
import { finished } from "../support/engram.ts";
import { git } from "../support/folders.ts";

const commit = (root, subject) => {
  git(root, "add", "-A");
  git(root, "commit", "-qm", subject, "--allow-empty");
  return git(root, "rev-parse", "HEAD").trim();
};

test("the commit is read from loose and packed refs, a detached head and a worktree", () => {
  const { root, base } = hookedProject();
  const read = (folder = root) => headCommit(findRepository(folder));
  expect(read()).toBeUndefined();
  const first = commit(root, "One");
  expect(read()).toBe(first);
  git(root, "pack-refs", "--all");
  expect(read()).toBe(first);
  git(root, "worktree", "add", "-q", join(base, "other"));
  const second = commit(join(base, "other"), "Two");
  git(root, "checkout", "-q", "--detach");
  expect([read(), read(join(base, "other"))]).toEqual([first, second]);
});

test("an entry's story has its writes and commits, sees a hand edit, and outlives the entry", () => {
  const { root, json, ok, receipts } = hookedProject();
  const head = commit(root, "Start");
  const { id, path } = json("add", "--title", "Tabs", "--author", "Ada", "A private body").entry;
  const after = contentHash(readFileSync(path, "utf8"));
  expect(receipts()).toMatchObject([{ operation: "add", entry: id, after, author: "Ada", commit: head }]);
  commit(root, "Record tabs");
  const renamed = json("edit", id, "--title", "Spaces").entry.path;
  commit(root, "Retitle");
  git(root, "config", "log.follow", "true");
  expect(json("provenance", "show", id)).toMatchObject({
    receipts: [{ after }, { before: after }],
    commits: [{ subject: "Record tabs", author: "Test" }, { subject: "Retitle" }],
    changedOutside: false,
  });
  appendFileSync(renamed, "By hand.\n");
  expect(ok("provenance", "show", id)).toContain("changed outside engram: yes");
  ok("move", id);
  ok("remove", id, "--scope", "personal", "--yes");
  const story = json("provenance", "show", id.slice(-8));
  expect(story.entry).toBeNull();
  expect(story.receipts.map(({ operation }) => operation)).toEqual(["add", "edit", "move", "move", "remove"]);
  expect(ok("provenance", "export")).not.toContain("private body");
});

test("parallel writers and hooks keep one chain, and a seal shows that it was shortened", async () => {
  const { start, send, json, ok, run, root, receipts } = hookedProject();
  const writers = [1, 2, 3].map((n) => finished(start("add", `Note ${n}`)));
  for (const hook_event_name of ["SessionStart", "SessionStart", "SessionEnd"]) send({ hook_event_name });
  await Promise.all(writers);
  expect(
    receipts()
      .map(({ kind }) => kind)
      .sort(),
  ).toEqual(["conversation-end", "conversation-start", "write", "write", "write"]);
  ok("provenance", "seal");
  writeFileSync(join(root, "copy.jsonl"), ok("provenance", "export"));
  expect(json("provenance", "verify", "--file", "copy.jsonl").chains).toMatchObject([{ seals: [{ state: "holds" }] }]);

  const { path } = json("provenance", "verify").chains[0];
  writeFileSync(path, readFileSync(path, "utf8").replace(/.*\n$/, ""));
  expect(run("provenance", "verify")).toMatchObject({ status: 1, stdout: expect.stringContaining("shortened") });
});

test("a write goes through when the home cannot be written, and says so", () => {
  const { home, json, files } = hookedProject();
  writeFileSync(home, "");
  expect(json("add", "A note").warnings).toEqual([expect.stringContaining("left no receipt")]);
  expect(Object.keys(files())).toHaveLength(1);
});
