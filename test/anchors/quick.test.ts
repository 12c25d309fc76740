import { renameSync, statSync, utimesSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, onTestFinished, test, vi } from "vitest";
import { FileCache } from "../../src/anchors/cache.ts";
import { judgeIn } from "../../src/anchors/judge.ts";
import { judgeQuickly } from "../../src/anchors/quick.ts";
import { git, writeFiles } from "../support/folders.ts";
import { anchorsOf, memoryStorage, repository, settle, summary } from "./repository.ts";

vi.mock("../../src/anchors/judge.ts", { spy: true });

async function prepare() {
  const root = repository({ "a.py": "LIMIT = 1\n" });
  const anchors = await anchorsOf(root, "a.py#LIMIT");
  const storage = memoryStorage();
  const look = async () => {
    judgeIn.mockClear();
    const [state] = summary(await judgeQuickly(root, anchors, storage));
    return `${state}${judgeIn.mock.calls.length === 0 ? " (cached)" : ""}`;
  };
  const lookTwice = () => settle().then(async () => [await look(), await look()]);
  return { root, anchors, storage, look, lookTwice };
}

test("every state is cached until a file that it rests on changes", async () => {
  const { root, lookTwice } = await prepare();
  expect(await lookTwice()).toEqual(["fresh", "fresh (cached)"]);
  renameSync(join(root, "a.py"), join(root, "b.py"));
  expect(await lookTwice()).toEqual(["moved b.py", "moved b.py (cached)"]);
  writeFiles(root, { "b.py": "" });
  expect(await lookTwice()).toEqual(["missing", "missing (cached)"]);
  writeFiles(root, { "c.py": "LIMIT = 1\n" });
  git(root, "add", "c.py");
  expect(await lookTwice()).toEqual(["moved c.py", "moved c.py (cached)"]);
  writeFiles(root, { "a.py": "LIMIT = 2\n" });
  expect(await lookTwice()).toEqual(["changed a.py", "changed a.py (cached)"]);
});

test("a symbol that an earlier commit took to another file has moved", async () => {
  const { root, look } = await prepare();
  writeFiles(root, { "a.py": "OTHER = 2\n", "b.py": "LIMIT = 1\n" });
  git(root, "add", "--all");
  git(root, "commit", "-qm", "Move it");
  expect(await look()).toBe("moved b.py");
});

test("missing code is sought again only in what has changed since", async () => {
  const { root, look, lookTwice } = await prepare();
  git(root, "rm", "-q", "a.py");
  git(root, "commit", "-qm", "Drop it");
  expect((await lookTwice())[0]).toBe("missing");
  writeFiles(root, { "b.py": "LIMIT = 1\n" });
  git(root, "add", "b.py");
  git(root, "commit", "-qm", "Bring it back");
  await settle();
  expect(await look()).toBe("moved b.py");
  expect([...judgeIn.mock.calls[0][2].paths]).toEqual(["b.py"]);
});

test("code that only an uncommitted edit had removed is found once that is undone", async () => {
  const { root, look, lookTwice } = await prepare();
  git(root, "mv", "a.py", "b.py");
  git(root, "commit", "-qm", "Move it");
  writeFiles(root, { "b.py": "" });
  expect((await lookTwice())[0]).toBe("missing");
  git(root, "stash");
  await settle();
  expect(await look()).toBe("moved b.py");
});

test("missing code is found again after git has pruned the commit where it was missed", async () => {
  const { root, lookTwice } = await prepare();
  git(root, "rm", "-q", "a.py");
  git(root, "commit", "-qm", "Drop it");
  expect((await lookTwice())[0]).toBe("missing");
  writeFiles(root, { "b.py": "LIMIT = 1\n" });
  git(root, "add", "b.py");
  git(root, "commit", "-q", "--amend", "-m", "Rename it");
  git(root, "reflog", "expire", "--expire=now", "--all");
  git(root, "gc", "-q", "--prune=now");
  expect((await lookTwice())[0]).toBe("moved b.py");
});

test("an edit that keeps the size and modification time is seen", async () => {
  const { root, lookTwice } = await prepare();
  const backdate = () => utimesSync(join(root, "a.py"), 1000, 1000);
  backdate();
  await lookTwice();
  writeFiles(root, { "a.py": "LIMIT = 2\n" });
  backdate();
  expect((await lookTwice())[0]).toBe("changed a.py");
});

test("a file written this instant is not cached", async () => {
  const { root, look } = await prepare();
  vi.setSystemTime(statSync(join(root, "a.py")).ctimeMs + 1);
  onTestFinished(() => vi.useRealTimers());
  expect([await look(), await look()]).toEqual(["fresh", "fresh"]);
});

test("records made in another folder are not read", async () => {
  const [here, there] = [await prepare(), await prepare()];
  const storage = memoryStorage();
  const cache = new FileCache(storage, "test", here.root);
  cache.set("a.py", 1);
  cache.save();
  expect([here, there].map(({ root }) => new FileCache(storage, "test", root).get("a.py"))).toEqual([1, undefined]);
});

test("a damaged or failing cache only costs time", async () => {
  const { root, anchors, storage, look, lookTwice } = await prepare();
  await lookTwice();
  const [[name, text]] = storage.records;
  const damaged = fc
    .tuple(fc.nat(text.length), fc.string())
    .map(([at, noise]) => text.slice(0, at) + noise + text.slice(at + 1));
  const property = fc.asyncProperty(damaged, async (record) => {
    storage.write(name, record);
    expect(await look()).toMatch(/^fresh/);
  });
  await fc.assert(property, { numRuns: 25, examples: [[text.replace("fresh", "moved")], [""]] });
  const fail = () => {
    throw new Error("read-only");
  };
  expect(summary(await judgeQuickly(root, anchors, { read: fail, write: fail }))).toEqual(["fresh"]);
});
