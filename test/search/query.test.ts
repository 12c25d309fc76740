import fc from "fast-check";
import { expect, test } from "vitest";
import { textOf } from "../support/arbitraries.ts";
import { idsOf, memoryWith, refusal } from "../support/memory.ts";

const ENTRIES = [
  { title: "Token rotation", tags: ["auth"], body: "Keys expire monthly." },
  { title: "Login flow", tags: ["auth"], body: "After rotation, sign in and retry." },
  { title: "Deploy with Kubernetes", aliases: ["k8s"], body: "Follow the release checklist." },
  { title: "Checklist owners", type: "decision", body: "Each release has a checklist or two." },
];

test.each([
  ["login kubernetes", [2, 3]],
  ["login OR kubernetes", [2, 3]],
  ["login AND kubernetes", []],
  ["login and kubernetes", [2, 3]],
  ["tag:auth", [1, 2]],
  ["TITLE:rotation", [1]],
  ["alias:k8s", [3]],
  ["tag:auth AND body:rotation", [2]],
  ["title:deploy OR type:decision", [3, 4]],
  ["login OR release AND owners", [2, 4]],
  ["(login OR release) AND owners", [4]],
  ["( login OR release ) AND owners", [4]],
  ["owners AND ( login OR release )", [4]],
  ["title:(login OR deploy)", [2, 3]],
  ["title:( rotation OR deploy ) AND keys", [1]],
  ['body:(("sign in") OR monthly) owners', [1, 2, 4]],
  ["body:(release AND follow)", [3]],
  ["kuber*", [3]],
  ["title:check*", [4]],
  ['"release nowhere"', [3, 4]],
  ["login zzzzqqq", [2]],
  ['"login', [2]],
  ["AND login AND", [2]],
  ["zzzzqqq", []],
])("%s matches %j", async (query, numbers) => {
  const page = await memoryWith(ENTRIES).memory.search({ query });
  expect(idsOf(page).map(Number).sort()).toEqual(numbers);
});

test("a phrase lifts the entry that has it whole", async () => {
  const { memory } = memoryWith(ENTRIES);
  expect(idsOf(await memory.search({ query: "release checklist" }))).toEqual(["0004", "0003"]);
  expect(idsOf(await memory.search({ query: '"release checklist"' }))).toEqual(["0003", "0004"]);
});

test("no query throws, and every score is the sum of its contributions", async () => {
  const { memory } = memoryWith([...ENTRIES, { title: "日本 login", pinned: true, importance: 3 }]);
  const syntax = [...'()"“*:\\-.\0\ud800日', " ", " ", " AND ", " OR ", "tag:", "title:", "body:", "__proto__"];
  const words = ["auth ", "login ", "logn ", "release ", "checklist ", "ro", "the ", "constructor"];
  await fc.assert(
    fc.asyncProperty(fc.oneof(textOf([...syntax, ...words], 14), fc.string({ unit: "binary" })), async (query) => {
      const { results } = await memory.search({ query, explain: true, preview: true });
      for (const { score, explanation } of results) {
        expect(explanation.contributions.reduce((sum, part) => sum + part.score, 0)).toBeCloseTo(score, 9);
      }
      await memory.context({ query });
    }),
    { numRuns: 250 },
  );
});

test("a query may fill 16 KiB and no more", async () => {
  const { memory } = memoryWith(ENTRIES);
  expect(idsOf(await memory.search({ query: "login".padStart(16_384, "(") }))).toEqual(["0002"]);
  expect(await refusal(memory.search({ query: "é".repeat(8193) }))).toContain("16 KiB");
});
