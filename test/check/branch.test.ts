import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { anchoredProject, net } from "../anchors/project.ts";
import { commit } from "../anchors/repository.ts";
import { entryFiles } from "../support/engram.ts";
import { git, temporaryFolder } from "../support/folders.ts";

test("--since reports only what the branch causes", async () => {
  const gone = [{ path: "gone.ts", hash: "v1:0" }];
  const due = { id: "0002", reviewAfter: "2020-01-01" };
  const { root, entries, write, code, found } = await anchoredProject([
    due,
    { anchors: gone },
    { status: "superseded" },
    { supersedes: "0004" },
    { supersedes: "0404" },
  ]);
  write({ "broken.md": "---\nid: [\n---\n" });
  commit(root);
  git(root, "branch", "topic");
  code({ "net.ts": net(9) });
  commit(root);
  git(root, "switch", "topic");
  expect(found()).toHaveLength(4);
  expect(found("--since", "main")).toEqual([]);

  code({ "net.ts": net(4) });
  rmSync(join(entries, "0004-entry.md"));
  commit(root);
  write(
    entryFiles([
      { ...due, body: "Edited." },
      { id: "0007", anchors: gone, expires: "2020-01-01" },
      { id: "0008", anchors: gone },
    ]),
  );
  expect(found("--since", "main")).toEqual([
    "0001 anchor_changed",
    "0005 supersedes_not_found",
    "0007 expired",
    "0008 anchor_missing",
  ]);
});

test("--since says when the ref or the history is missing", async () => {
  const { root, run } = await anchoredProject();
  git(root, "branch", "old");
  commit(root);
  const cwd = temporaryFolder();
  git(cwd, "clone", "--depth=1", "--no-single-branch", pathToFileURL(root).href, ".");
  for (const [ref, message] of [
    ["nope", /no commit "nope"/],
    ["origin/old", /share no history.*fetch-depth: 0/s],
  ])
    expect(run("check", "--since", ref, { cwd })).toMatchObject({ status: 1, stderr: expect.stringMatching(message) });
});

test("two branches that add, edit and supersede merge with no driver, and check reports the fork", async () => {
  const { root, ok, add, found } = await anchoredProject([{ title: "Left" }, { title: "Right" }]);
  const work = (branch, edited) => {
    git(root, "switch", "-c", branch, "main");
    add(`A note from ${branch}`);
    ok("edit", edited, "--append", `Edited on ${branch}.`);
    const id = add(`Retry as ${branch} says`, "--supersedes", "0001");
    commit(root);
    return `${id} supersession_fork`;
  };
  const forks = [work("left", "0002"), work("right", "0003")];
  expect(found()).toEqual([]);
  git(root, "merge", "--no-edit", "left");
  expect(git(root, "status", "--porcelain")).toBe("");
  expect(found()).toEqual(forks);
  expect(found("--since", "left")).toEqual(forks);
});
