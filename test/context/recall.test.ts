import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { recall } from "../../src/operations/index.ts";
import { corpusProject, corpusRows } from "../support/corpus.ts";
import { entryFiles, newProject } from "../support/engram.ts";

const ENTRIES = [
  { title: "Stripe webhooks arrive twice", body: "Deduplicate webhook events by their id before charging." },
  { title: "Use pnpm", pinned: true, body: "The lockfile is pnpm's." },
  { title: "Free the port", triggers: ["EADDRINUSE", "OOM"], body: "A dev server is still running." },
  { title: "Migrations are append-only", appliesTo: ["db/migrations/**"], body: "Never edit one that has shipped." },
  { title: "Stripe webhooks arrive once", status: "superseded", body: "Webhook events need no deduplication." },
];
const QUESTION = "Why do the Stripe webhooks arrive twice?";

async function recaller(entries = ENTRIES) {
  const project = newProject();
  project.write(entryFiles(entries));
  const workspace = await project.workspace();
  const ids = async (input) => (await recall(workspace, input)).results.map(({ id }) => id);
  return { project, workspace, ids };
}

test("it prints a framed, dated block or nothing, and a pinned entry gets no free pass", async () => {
  const { project } = await recaller();
  expect(project.ok("recall", QUESTION)).toMatch(
    /^<engram-memory>\n.*\n## \[0001\] Stripe webhooks arrive twice \(note, 2026-01-01\)\nDeduplicate.*\n<\/engram-memory>\n$/,
  );
  expect(project.run("recall", "thanks, go ahead")).toMatchObject({ status: 0, stdout: "", stderr: "" });
  expect(project.json("recall", "--stdin", { input: QUESTION }).results).toMatchObject([{ id: "0001" }]);
});

test("the message is never query syntax", async () => {
  const { ids } = await recaller();
  expect(await ids({ message: 'tag:zzz AND "Stripe webhooks arrive twice' })).toEqual(["0001"]);
  expect(await ids({ message: "strip* webh*" })).toEqual([]);
});

test("triggers match whole words in prompts and failures, and a failure matches nothing else", async () => {
  const { ids } = await recaller();
  expect(await ids({ failure: "Error: listen eaddrinuse :::3000" })).toEqual(["0003"]);
  expect(await ids({ message: "got an OOM" })).toEqual(["0003"]);
  expect(await ids({ message: "book a room", failure: QUESTION })).toEqual([]);
});

test("paths count from the working folder, and need not exist", async () => {
  const { project, ids } = await recaller();
  expect(await ids({ paths: [join(project.root, "db/migrations/new.sql")] })).toEqual(["0004"]);
  expect(await ids({ paths: ["../elsewhere/db/migrations/new.sql", "db/schema.sql"] })).toEqual([]);
  expect(project.json("-C", ".engram", "recall", "--path", "../db/migrations/1.sql").results).toHaveLength(1);
});

test("a delivered entry comes again only once it has changed", async () => {
  const { project, workspace, ids } = await recaller();
  const delivered = (await recall(workspace, { message: QUESTION })).results.map(({ key }) => key);
  expect(await ids({ message: QUESTION, delivered })).toEqual([]);
  project.ok("edit", "0001", "--append", "Also on retries.");
  expect(await ids({ message: QUESTION, delivered })).toEqual(["0001"]);
});

test("the request is found at either end of a very long paste, but not inside engram's own text", async () => {
  const { workspace, ids } = await recaller();
  const log = "at handler (server.js:10:3) use pnpm lockfile\n".repeat(100_000);
  expect(await ids({ message: `${QUESTION}\n\n${log}\nend` })).toEqual(["0001"]);
  expect(await ids({ message: `start\n${log}${QUESTION}` })).toEqual(["0001"]);
  expect(await ids({ message: `${(await recall(workspace, { message: QUESTION })).text}hello` })).toEqual([]);
});

test("--explain says why a near miss was not shown", async () => {
  const { project } = await recaller();
  expect(project.ok("recall", "--explain", "Send Kafka events to the new warehouse")).toMatch(
    /Not shown: 0001.*\n.*does not mention kafka.*shares events/,
  );
});

test("it never passes 3 entries or 1,500 bytes, and counts the rest", async () => {
  const text = (maxLength) =>
    fc.string({ unit: fc.constantFrom("a", "語", " ", "😀", "\u001b"), maxLength, size: "max" });
  const entry = fc.record({
    title: text(298).map((title) => `t${title}`),
    body: text(3000),
    appliesTo: fc.constant(["**"]),
  });
  await fc.assert(
    fc.asyncProperty(fc.array(entry, { minLength: 1, maxLength: 5 }), async (entries) => {
      const { text, results, omitted, withheld } = await recall((await recaller(entries)).workspace, {
        paths: ["a.ts"],
      });
      expect(Buffer.byteLength(text)).toBeLessThanOrEqual(1500);
      expect([results.length >= 1 && results.length <= 3, results.length + omitted + withheld]).toEqual([
        true,
        entries.length,
      ]);
    }),
    { numRuns: 25 },
  );
});

test.each([...new Set(corpusRows("recall-notes").map(({ store }) => store))])(
  "one threshold serves the %s store",
  async (name) => {
    const notes = corpusRows("recall-notes").filter(({ store }) => store === name);
    const { workspace, pathOf } = corpusProject(notes);
    const right = { delivered: [], silent: [] };
    for (const { query, relevant } of corpusRows("recall-queries").filter(({ store }) => store === name)) {
      const paths = (await recall(await workspace(), { message: query })).results.map(pathOf);
      if (relevant.length > 0) right.delivered.push(paths.some((path) => relevant.includes(path)));
      else right.silent.push(paths.length === 0);
    }
    const share = (answers) => answers.filter(Boolean).length / answers.length;
    expect(share(right.delivered)).toBeGreaterThanOrEqual(0.7);
    expect(share(right.silent)).toBeGreaterThanOrEqual(0.9);
  },
);
