import { appendFileSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Conversation } from "../../src/store/conversation.ts";
import { appendJsonLines, readJsonLines } from "../../src/store/json-lines.ts";
import { privateFolder } from "../../src/store/private-folder.ts";
import { newProject } from "../support/engram.ts";
import { git, temporaryFolder } from "../support/folders.ts";

test("two hooks that run at once both keep what they add, whatever the id", async () => {
  const workspace = await newProject().workspace();
  let run = 0;
  const texts = fc.array(fc.string({ unit: "grapheme" }));
  const property = fc.asyncProperty(fc.string(), texts, texts, async (word, first, second) => {
    const open = () => new Conversation(workspace, `${word}/../${run}`);
    run++;
    const [one, other] = [open(), open()];
    one.add("list", first);
    other.add("list", second);
    await one.save();
    await other.save();
    expect(open().list("list")).toEqual([...first, ...second]);
  });
  await fc.assert(property, { seed: 4, numRuns: 30 });
});

test("old conversations are pruned", async () => {
  const workspace = await newProject().workspace();
  for (let id = 0; id < 450; id++) {
    const conversation = new Conversation(workspace, String(id));
    conversation.add("list", [...conversation.list("list"), "key"]);
    await conversation.save();
  }
  expect(readdirSync(join(privateFolder(workspace), "conversations")).length).toBeLessThan(400);
  expect(new Conversation(workspace, "449").list("list")).toEqual(["key"]);
});

test("a log stays within its limit, keeps the newest, and passes over a torn line", async () => {
  const path = join(temporaryFolder(), "log.jsonl");
  for (let n = 0; n < 200; n++) await appendJsonLines(path, [{ n }], 300);
  expect(statSync(path).size).toBeLessThanOrEqual(300);
  appendFileSync(path, '{"n":');
  expect(readJsonLines(path).at(-1)).toEqual({ n: 199 });
});

test("worktrees share a private folder, and other repositories do not", async () => {
  const { root, base, workspace } = newProject();
  git(root, "add", ".");
  git(root, "commit", "-m", "First");
  git(root, "worktree", "add", join(base, "linked"));
  git(base, "clone", root, "clone");
  const folderOf = async (cwd) => privateFolder(await workspace({ cwd }));
  expect(await folderOf(join(base, "linked"))).toBe(await folderOf(root));
  expect(await folderOf(join(base, "clone"))).not.toBe(await folderOf(root));
});
