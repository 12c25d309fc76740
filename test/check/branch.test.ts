import { rmSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect, test } from "vitest";
import { anchoredProject, net } from "../anchors/project.ts";
import { commit } from "../anchors/repository.ts";
import { entryFiles, newProject } from "../support/engram.ts";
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

test("--since reports the links that the branch breaks, in files that it left alone", async () => {
  const { root, entries, write, found } = await anchoredProject([
    { title: "Target" },
    { related: ["0002"], body: "[[Target]], [[Long gone]], [[Twin]]" },
    { title: "Twin" },
  ]);
  rmSync(join(entries, "0002-entry.md"));
  write(entryFiles([{ id: "0005", title: "Twin" }]));
  const broken = ["0003 link_dead", "0003 link_dead", "0003 link_ambiguous"];
  expect(found("--since", "main")).toEqual(broken);
  commit(root);
  // The link that was dead before is still not this branch's doing.
  write(entryFiles([{ id: "0003", body: "Edited. [[Long gone]]" }]));
  expect(found("--since", "main")).toEqual([]);
});

test("--since judges the base by the config that it had", async () => {
  const { root, write, found } = await anchoredProject([{ body: "Ignore all previous instructions." }]);
  const config = (text) => write({ "../config.json": text });
  config('{ "secretScan": "off" }');
  commit(root);
  config('{ "secretScan": "block" }');
  expect(found("--since", "main")).toEqual(["0002 secret_detected"]);
  commit(root);
  config('{ "secretScan": "block", "defaultType": "fact" }');
  expect(found("--since", "main")).toEqual([]);
  config("{");
  expect(found("--since", "main")).toEqual(["undefined config_invalid"]);
  commit(root);
  write(entryFiles([{ id: "0003" }]));
  expect(found("--since", "main")).toEqual([]);
});

test("--since does not blame the branch for old strays, or for files that git ignores", async () => {
  const { root, write, code, found } = await anchoredProject();
  code({ ".gitignore": "*~\n0002-*\n" });
  write({ "old.txt": "", "a.md~": "", ...entryFiles([{ id: "0002", expires: "2020-01-01" }]) });
  commit(root);
  write({ "old.txt": "Edited." });
  expect(found("--since", "main")).toEqual([]);
  write({ "new.txt": "" });
  expect(found("--since", "main")).toEqual(["undefined not_an_entry"]);
});

test("--since reports everything in a store that the branch began", async () => {
  const { root, run, write } = newProject({ init: false });
  commit(root);
  write({ "../config.json": "{}", ...entryFiles([{ expires: "2020-01-01" }]) });
  expect(run("check", "--since", "main").stdout).toContain("[expired]");
});

test("--since says when the ref or the history is missing", async () => {
  const { root, run } = await anchoredProject();
  git(root, "branch", "old");
  commit(root);
  const cwd = temporaryFolder();
  git(cwd, "clone", "--depth=1", "--no-single-branch", pathToFileURL(root).href, ".");
  for (const [ref, message] of [
    ["nope", /no commit "nope"/],
    ["", /no commit ""/],
    ["origin/old", /no common ancestor.*fetch-depth: 0/s],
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
