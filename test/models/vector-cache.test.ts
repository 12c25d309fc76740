import { cpSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { search } from "../../src/operations/index.ts";
import { entryFiles, newProject } from "../support/engram.ts";
import { installTinyModel, textsEmbedded } from "../support/tiny-model.ts";

const LONG_BODY = `${"Nothing of note here. ".repeat(200)}\n\nThe dog sleeps.`;

/** Two entries of one section each: their titles. */
function project() {
  const made = newProject();
  made.write(entryFiles([{ title: "Car" }, { title: "Money" }]));
  installTinyModel(made);
  const cache = join(made.root, ".engram", "cache");
  const answer = (...options) => made.json("search", "automobile cash cash puppy", ...options).results;
  return {
    ...made,
    cache,
    answer,
    vectorFiles: () => readdirSync(cache).flatMap((name) => (name.startsWith("vectors-") ? join(cache, name) : [])),
    /** Besides the query. */
    sectionsEmbedded: (...options) => textsEmbedded(made, () => answer(...options)) - 1,
  };
}

test("only an entry whose text changed is embedded again", () => {
  const { write, sectionsEmbedded } = project();
  write(entryFiles([{ title: "Car", pinned: true }, { title: "Dog" }]));
  expect([sectionsEmbedded(), sectionsEmbedded()]).toEqual([1, 0]);
});

test("the end of a long entry is found", () => {
  const { write, json } = project();
  write(entryFiles([{ id: "0003", title: "Long", body: LONG_BODY }]));
  expect(json("search", "puppy").results).toMatchObject([{ id: "0003" }]);
});

test("another model's vectors are not used", () => {
  const made = project();
  installTinyModel(made, [["money", "automobile"], ["car"]]);
  expect(made.json("search", "automobile").results).toMatchObject([{ title: "Money" }]);
});

test("vectors that came with a copy are not read", () => {
  const { root, base, sectionsEmbedded } = project();
  cpSync(root, join(base, "copy"), { recursive: true });
  expect(sectionsEmbedded({ cwd: join(base, "copy") })).toBe(2);
});

test("a cache folder that cannot be written is replaced by the personal one", () => {
  const { cache, sectionsEmbedded } = project();
  rmSync(cache, { recursive: true });
  writeFileSync(cache, "");
  expect([sectionsEmbedded(), sectionsEmbedded()]).toEqual([2, 0]);
});

test("damage never changes an answer", () => {
  const { answer, vectorFiles } = project();
  const expected = answer();
  const damage = fc.property(fc.nat(), fc.boolean(), (place, truncates) => {
    const [path] = vectorFiles();
    const bytes = readFileSync(path);
    bytes[place % bytes.length] ^= 0x55;
    writeFileSync(path, truncates ? bytes.subarray(0, place % bytes.length) : bytes);
    expect(answer()).toEqual(expected);
  });
  fc.assert(damage, { numRuns: 12 });
});

test("after any edits, a running process answers as a new one with no cache does, and keeps few files", async () => {
  const { write, workspace, answer, cache, vectorFiles, sectionsEmbedded } = project();
  const words = fc.array(fc.constantFrom("car", "dog", "money", "ship", "other"), { minLength: 1, maxLength: 5 });
  const edits = fc.sample(fc.tuple(fc.integer({ min: 1, max: 9 }), words, words), 40);
  let results = [];
  for (const [id, title, body] of edits) {
    write(entryFiles([{ id: `000${id}`, title: title.join(" "), body: body.join(" ") }]));
    ({ results } = await search(await workspace(), { query: "automobile cash cash puppy" }));
  }
  expect(vectorFiles().length).toBeLessThanOrEqual(16);
  expect(sectionsEmbedded()).toBe(0);
  rmSync(cache, { recursive: true });
  expect(answer()).toEqual(results);
});

test("an agent's call stops embedding after a while, and the next goes on from there", async () => {
  const { write, workspace } = project();
  write(entryFiles([{ title: "Dog" }, { title: "Hound" }]));
  let time = Date.now();
  const onProgress = (done, _, activity) => {
    if (activity && done === 0) time += 11_000;
  };
  const agent = await workspace({ agent: true, now: () => time, onProgress });
  const first = await search(agent, { query: "puppy" });
  expect(first).toMatchObject({ total: 0, warnings: [expect.stringContaining("1 entry still to embed")] });
  expect((await search(agent, { query: "puppy" })).total).toBe(2);
});
