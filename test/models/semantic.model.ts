import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { recall, search } from "../../src/operations/index.ts";
import { corpusProject, corpusRows } from "../support/corpus.ts";
import { BINARY, newProject } from "../support/engram.ts";

const home = mkdtempSync(join(tmpdir(), "engram-model-"));
afterAll(() => rmSync(home, { recursive: true, force: true, maxRetries: 3 }));

beforeAll(() => {
  // npm and the download need the user's own settings, such as a registry or a certificate.
  const env = { ...process.env, ENGRAM_HOME: home };
  const { status, stderr } = spawnSync(process.execPath, [BINARY, "install", "semantic", "--yes"], { cwd: home, env });
  expect(status, String(stderr)).toBe(0);
});

test("the command finds an entry by a paraphrase", () => {
  const { add, ok } = newProject();
  add("-t", "Invoices are stored in cents", "Never use floats for amounts.");
  add("-t", "The dog may come to the office", "Keep it on a lead.");
  expect(ok("search", "-n", "1", "pets at work", { env: { ENGRAM_HOME: home } })).toContain("The dog");
});

test("no kind of query with an answer does worse than on keywords, and more paraphrases are found", async () => {
  const project = corpusProject(corpusRows("team-notes"));
  const workspace = await project.workspace({ home });
  const [keywords, fused] = [{}, {}];
  for (const { query, kind, relevant } of corpusRows("team-queries")) {
    for (const counts of [keywords, fused]) {
      const { results } = await search({ ...workspace, keywordsOnly: counts === keywords }, { query, limit: 5 });
      const found = results.map(project.pathOf);
      const isRight = kind === "none" ? found.length === 0 : found.some((path) => relevant.includes(path));
      counts[kind] = (counts[kind] ?? 0) + Number(isRight);
    }
  }
  for (const kind of Object.keys(keywords).filter((each) => each !== "none"))
    expect.soft(fused[kind], kind).toBeGreaterThanOrEqual(keywords[kind]);
  expect(fused.paraphrase).toBeGreaterThan(keywords.paraphrase);
  // Meaning costs a little silence: an entry on a near subject is a match.
  expect(fused.none).toBeGreaterThanOrEqual(9);
});

test("recall delivers for 80% of messages that have a note, and is silent for 90% of the rest", async () => {
  const [notes, messages] = [corpusRows("recall-notes"), corpusRows("recall-queries")];
  const [delivered, silent] = [[], []];
  for (const store of new Set(notes.map((note) => note.store))) {
    const project = corpusProject(notes.filter((note) => note.store === store));
    const workspace = await project.workspace({ home });
    for (const { query, relevant } of messages.filter((message) => message.store === store)) {
      const found = (await recall(workspace, { message: query })).results.map(project.pathOf);
      if (relevant.length === 0) silent.push(found.length === 0);
      else delivered.push(found.some((path) => relevant.includes(path)));
    }
  }
  const share = (answers) => answers.filter(Boolean).length / answers.length;
  expect(share(delivered)).toBeGreaterThanOrEqual(0.8);
  expect(share(silent)).toBeGreaterThanOrEqual(0.9);
});
