import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import fc from "fast-check";
import { expect, test } from "vitest";
import { textOf } from "../support/arbitraries.ts";
import { entryFiles, entryText } from "../support/engram.ts";
import { dayOf, idsOf, memoryWith, operationsOn, refusal } from "../support/memory.ts";

const WORDS = "deploy deployed deployment depot cache caches cachet src/cache.ts useMemo the キャッシュ".split(" ");
const QUERIES = ["deploy cache", "deplyo", "cachs", "dep*", '"deploy cache"', "tag:cache AND body:deploy", "the depot"];

const cacheOf = ({ root }) => join(root, ".engram", "cache");
const segmentsOf = (project) =>
  readdirSync(cacheOf(project))
    .filter((name) => name.startsWith("index-"))
    .map((name) => join(cacheOf(project), name));

async function answers(memory) {
  const all = [await memory.list({ all: true, full: true }), await memory.context({ tokens: 200 })];
  for (const query of QUERIES) all.push(await memory.search({ query, explain: true, preview: true }));
  return [...all, await memory.context({ query: "deploy cache" })];
}

/** How many files a read had to parse. */
async function parsedBy(project) {
  let parsed = 0;
  const onProgress = (_, total) => {
    parsed = total;
  };
  await operationsOn(project, { onProgress }).list();
  return parsed;
}

/** A file as new as the disk's clock is not cached yet. */
async function warm(project) {
  while ((await parsedBy(project)) > 0) await pause(2);
}

const someEntries = (count) =>
  Array.from({ length: count }, (_, at) => ({ tags: [WORDS[at % 5]], body: WORDS.slice(at % 7).join(" ") }));

test("a cache brought up to date step by step answers exactly as a rebuilt one", async () => {
  const id = fc.nat(24).map((number) => String(number + 1).padStart(4, "0"));
  const words = textOf(WORDS.map((word) => `${word} `));
  const entry = fc.record(
    {
      title: words.map((text) => `On ${text}`),
      body: words,
      tags: fc.subarray(WORDS, { maxLength: 2 }),
      updated: fc.nat(3).map(dayOf),
      pinned: fc.boolean(),
      importance: fc.nat(5),
      status: fc.constantFrom("active", "active", "archived", "unreadable"),
      supersedes: id,
    },
    { requiredKeys: ["title", "body"] },
  );
  const step = fc.array(fc.tuple(id, fc.option(entry, { freq: 3 })), { minLength: 1, maxLength: 3 });
  const { project, memory } = memoryWith();
  let layered = 0;
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 2, maxLength: 6 }), async (steps) => {
      rmSync(project.entries, { recursive: true, force: true });
      project.write(entryFiles(someEntries(20)));
      for (const changes of steps) {
        await warm(project);
        for (const [id, fields] of changes) {
          if (fields) project.write(entryFiles([{ ...fields, id }]));
          else rmSync(join(project.entries, `${id}-entry.md`), { force: true });
        }
      }
      const stepwise = await answers(memory);
      if (segmentsOf(project).length > 1) layered++;
      rmSync(cacheOf(project), { recursive: true });
      expect(stepwise).toEqual(await answers(memory));
    }),
    { numRuns: 25 },
  );
  expect(layered).toBeGreaterThan(10);
});

test("only changed files are parsed, and changes do not pile up cache files", async () => {
  const { project } = memoryWith(someEntries(100));
  await warm(project);
  project.write(entryFiles([{ title: "Changed" }]));
  // Any that were too new for the first cache file are folded in with it.
  expect(await parsedBy(project)).toBeLessThan(5);
  for (let number = 0; number < 30; number++) {
    project.write(entryFiles([{ id: `new${number}` }]));
    await warm(project);
  }
  expect(segmentsOf(project).length).toBeLessThan(6);
});

test("an edit in place, of the same size and with the same mtime, is seen at once", async () => {
  const { project, memory } = memoryWith([{}]);
  const path = join(project.entries, "0001-entry.md");
  for (let number = 100; number < 160; number++) {
    writeFileSync(path, entryText({ title: `Note ${number}` }));
    utimesSync(path, 1_700_000_000, 1_700_000_000);
    if (number % 10 === 0) await warm(project);
    expect((await memory.list()).results[0].title).toBe(`Note ${number}`);
  }
});

test("no damage to a cache file changes an answer", async () => {
  const { project, memory } = memoryWith(someEntries(4));
  const expected = await answers(memory);
  const damage = fc.constantFrom(
    (bytes, at) => bytes.subarray(0, at),
    (bytes, at) => bytes.fill(bytes[at] ^ 1, at, at + 1),
    (bytes, at) => bytes.fill(0, at, Math.min(bytes.length, at + 512)),
    (bytes, at) => bytes.fill(255, at, Math.min(bytes.length, at + 8)),
    (bytes, at) => Buffer.concat([bytes, bytes.subarray(at)]),
  );
  await fc.assert(
    fc.asyncProperty(damage, fc.noBias(fc.nat()), async (spoil, place) => {
      rmSync(cacheOf(project), { recursive: true });
      await warm(project);
      const [path] = segmentsOf(project);
      const bytes = readFileSync(path);
      writeFileSync(path, spoil(bytes, place % bytes.length));
      expect(await answers(memory)).toEqual(expected);
    }),
    { numRuns: 60 },
  );
});

test("reads and writes go on with a folder in place of a cache file", async () => {
  const { project, memory } = memoryWith([{}]);
  await warm(project);
  const [path] = segmentsOf(project);
  rmSync(path);
  mkdirSync(path);
  await memory.add({ title: "New" });
  expect((await memory.list()).total).toBe(2);
});

test("with a file in place of the cache folder, reads go on and a write names it", async () => {
  const { project, memory } = memoryWith([{}]);
  writeFileSync(cacheOf(project), "");
  expect(idsOf(await memory.list())).toEqual(["0001"]);
  expect(await refusal(memory.add({ title: "New" }), "io")).toContain(`${cacheOf(project)} is a file`);
});

test("a cache that came with a copy is never read", async () => {
  const [original, copy] = [memoryWith([{}]), memoryWith()];
  await warm(original.project);
  cpSync(join(original.project.root, ".engram"), join(copy.project.root, ".engram"), { recursive: true });
  // One that was opened and found damaged would be deleted.
  const [foreign] = segmentsOf(copy.project);
  writeFileSync(foreign, "damaged");
  expect(idsOf(await copy.memory.list())).toEqual(["0001"]);
  expect(readFileSync(foreign, "utf8")).toBe("damaged");
});
