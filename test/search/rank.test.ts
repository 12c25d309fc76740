import fc from "fast-check";
import { expect, test } from "vitest";
import { fieldWithPhrase } from "../../src/search/sequence.ts";
import { dayOf, idsOf, memoryWith } from "../support/memory.ts";

const FINDS = [
  ["src/lib/i18n.ts", "Strings live in `src/lib/i18n.ts`.", "The lib folder under src has ts files for i18n."],
  ["i18n.ts", "See src/lib/i18n.ts.", "See main.ts."],
  ["@scope/pkg", "Pin @scope/pkg for now.", "The scope of a pkg."],
  ["OPS-0054", "Fixed by OPS-0054.", "Fixed by OPS-0055."],
  ["don't", "Don’t squash.", "Do squash."],
  ["std::vector", "Reserve a std::vector<int> first.", "A vector, std."],
  ["C++", "Written in C++.", "Written in C."],
  ["--no-verify", "Commit with --no-verify.", "No need to verify."],
  ["развертывание", "Порядок развёртывания сервиса.", "Порядок сборки."],
  ["キャッシュ", "ビルドキャッシュを削除する方法", "ビルドを実行する方法"],
  ["缓存", "清除构建缓存的方法", "运行构建的方法"],
  ["cafe", "Meet at the CAFÉ.", "Meet at the bar."],
  ["retrying", "It retries twice.", "It fails twice."],
  ["dy*", "Workers keep dying.", "Workers keep a diary."],
  ["user id", "Call getUserId.", "Call getName."],
  ["max_retry_count", "Set maxRetryCount.", "Set a max count."],
  ["kuberentes", "Runs on Kubernetes.", "Runs on metal."],
  ["databse", "The database is slow.", "The disk is slow."],
];

test.each(FINDS)("%s finds its entry first, in a title or a body", async (query, wanted, other) => {
  for (const field of ["title", "body"]) {
    const { memory } = memoryWith([{ [field]: wanted }, { [field]: other }]);
    const [first] = (await memory.search({ query })).results;
    expect(first.id).toBe("0001");
  }
});

test("a tag counts for more than an alias, a title and a body, in that order", async () => {
  const plain = { title: "other", tags: ["other"], aliases: ["other"], body: "other" };
  const matches = [{ tags: ["redis"] }, { aliases: ["redis"] }, { title: "redis" }, { body: "redis" }];
  const { memory } = memoryWith(matches.map((match) => ({ ...plain, ...match })));
  expect(idsOf(await memory.search({ query: "redis" }))).toEqual(["0001", "0002", "0003", "0004"]);
});

test("a word that an entry has is not read as a typo", async () => {
  const { memory } = memoryWith([{ body: "batch" }, { body: "patch" }]);
  expect(idsOf(await memory.search({ query: "batch" }))).toEqual(["0001"]);
});

test("pinning and importance lift a match, and a pinned entry without one comes last", async () => {
  const body = "redis";
  const { memory } = memoryWith([{ body, pinned: true }, { body, importance: 1 }, { body }, { pinned: true }]);
  expect(idsOf(await memory.search({ query: body }))).toEqual(["0001", "0002", "0003", "0004"]);
  expect((await memory.search({ query: "body:redis" })).total).toBe(3);
});

test("an explanation names each component", async () => {
  const { memory } = memoryWith([
    { title: "Release checklist", body: "kubernetes redis", pinned: true, importance: 2 },
  ]);
  const { results } = await memory.search({ query: '"release checklist" kuber* redsi', explain: true });
  const { mode, contributions } = results[0].explanation;
  expect(mode).toBe("relevance");
  expect(contributions).toContainEqual({
    field: "title",
    token: "release",
    component: "bm25",
    score: expect.any(Number),
  });
  expect(new Set(contributions.map(({ component }) => component))).toEqual(
    new Set(["bm25", "phrase", "prefix", "typo", "proximity", "importance", "pinned"]),
  );
});

test.each(["", '"', "?! *"])("the query %j lists the newest first, with no score", async (query) => {
  const { memory } = memoryWith([{ updated: dayOf(9) }, { pinned: true }]);
  expect((await memory.search({ query, explain: true })).results).toMatchObject([
    { id: "0001", score: 0, explanation: { mode: "recency" } },
    { id: "0002", score: 0 },
  ]);
});

test("pages are slices of one ranking across both scopes", async () => {
  const bodies = Array.from({ length: 45 }, (_, at) => ({ body: `redis ${"filler ".repeat(at % 9)}cluster` }));
  const { memory } = memoryWith(bodies);
  await memory.add({ title: "Redis cluster", scope: "personal" });
  const input = { query: "redis cluster", scope: "all" };
  const whole = await memory.search(input);
  expect(whole).toMatchObject({ total: 46, offset: 0, limit: null, nextOffset: null });
  expect(Object.keys(whole.results[0]).sort().join(" ")).toBe("id pinned scope score tags title type updated");
  expect(whole.results[0].scope).toBe("personal");
  const paged = [];
  for (let offset = 0; offset !== null; ) {
    const page = await memory.search({ ...input, offset, limit: 7 });
    paged.push(...page.results);
    offset = page.nextOffset;
  }
  expect(paged).toEqual(whole.results);
  expect(await memory.search({ ...input, offset: 99 })).toMatchObject({ total: 46, offset: 99, results: [] });
});

test("a snippet is the passage that matches", async () => {
  const filler = "Nothing of note here. ".repeat(40);
  const { memory } = memoryWith([{ body: `${filler}A redis.\n${filler}The Redis clusters failed over. ${filler}` }]);
  const [{ snippet }] = (await memory.search({ query: "redis cluster", preview: true })).results;
  expect(snippet).toContain("Redis clusters failed over");
  expect(snippet.length).toBeLessThan(210);
});

test("a phrase is found wherever a plain scan finds it", () => {
  const words = (minLength, maxLength) => fc.array(fc.constantFrom(2, 3), { minLength, maxLength, size: "max" });
  fc.assert(
    fc.property(words(0, 8), words(0, 30), words(2, 7), (title, body, phrase) => {
      const sequence = new Uint32Array([...title, 0, 0, 0, 0, ...body, 0]);
      const has = (field) => field.join("").includes(phrase.join(""));
      const inBody = has(body) ? "body" : undefined;
      expect(fieldWithPhrase(sequence, phrase)).toBe(has(title) ? "title" : inBody);
      expect(fieldWithPhrase(sequence, phrase, "body")).toBe(inBody);
    }),
    { numRuns: 1000 },
  );
});

// Work that grew with the square of these inputs would take many minutes.
test.each([
  ["combining marks", `redis a${"\u0301\u0316".repeat(250_000)}`, "redis"],
  ["marks between joiners", `redis a${"\u0301\u00ad\u0316".repeat(160_000)}`, "redis"],
  ["one word", "b ".repeat(500_000), `"${"b ".repeat(8000)}note"`],
  [
    "two words",
    "b c ".repeat(250_000),
    Array.from({ length: 1200 }, (_, at) => `"b c ${"b ".repeat(at % 3)}b b"`).join(""),
  ],
])("a body of nothing but %s can be searched", async (_, body, query) => {
  expect(idsOf(await memoryWith([{ body }]).memory.search({ query, preview: true }))).toEqual(["0001"]);
});
