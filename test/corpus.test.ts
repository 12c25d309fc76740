import { expect, test } from "vitest";
import { search } from "../src/operations/index.ts";
import { corpusProject, corpusRows } from "./support/corpus.ts";

const notes = corpusRows("team-notes");
const queries = corpusRows("team-queries");

/** The least number of queries with a right note first, and in the top five. For `none`, no result is right. */
const FLOORS = {
  fact: { first: 14, topFive: 15 },
  paraphrase: { first: 3, topFive: 6 },
  identifier: { first: 15, topFive: 15 },
  script: { first: 14, topFive: 14 },
  superseded: { first: 9, topFive: 10 },
  distractor: { first: 9, topFive: 10 },
  typo: { first: 8, topFive: 8 },
  none: { first: 8, topFive: 8 },
};

async function answer(cases, input) {
  const project = corpusProject(notes);
  const workspace = await project.workspace();
  const answers = [];
  for (const { query, relevant } of cases) {
    const { results } = await search(workspace, { query, ...input });
    answers.push({ query, relevant, found: results.map(project.pathOf) });
  }
  return answers;
}

test.each(Object.entries(FLOORS))("%s queries keep their scores", async (kind, floor) => {
  const answers = await answer(queries.filter((query) => query.kind === kind));
  for (const [measure, depth] of Object.entries({ first: 1, topFive: 5 })) {
    const misses = answers.filter(({ relevant, found }) =>
      relevant.length === 0 ? found.length > 0 : !found.slice(0, depth).some((path) => relevant.includes(path)),
    );
    const report = misses.map(({ query, found }) => `\n  ${query} -> ${found[0] ?? "nothing"}`).join("");
    expect.soft(answers.length - misses.length, `${measure} misses:${report}\n`).toBeGreaterThanOrEqual(floor[measure]);
  }
});

test("a superseded note is found only when inactive entries are asked for", async () => {
  const replaced = notes.flatMap(({ supersedes }) => supersedes ?? []);
  const byTitle = notes.filter(({ path }) => replaced.includes(path)).map(({ title }) => ({ query: title }));
  const replacedAmong = (answers) => replaced.filter((path) => answers.some(({ found }) => found.includes(path)));
  expect(replacedAmong(await answer([...byTitle, ...queries]))).toEqual([]);
  expect(replacedAmong(await answer(byTitle, { all: true }))).toEqual(replaced);
});

test("every kind has a floor, and every label names a note", () => {
  expect(new Set(queries.map(({ kind }) => kind))).toEqual(new Set(Object.keys(FLOORS)));
  const paths = notes.map(({ path }) => path);
  expect(queries.flatMap(({ relevant }) => relevant).filter((path) => !paths.includes(path))).toEqual([]);
});
