import { rmSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { inert } from "../../src/context/frame.ts";
import { TYPES } from "../../src/entry/fields.ts";
import { textOf } from "../support/arbitraries.ts";
import { entryFiles } from "../support/engram.ts";
import { writeFiles } from "../support/folders.ts";
import { dayOf, idsOf, memoryWith, operationsOn } from "../support/memory.ts";

const many = (count, fields = {}) =>
  Array.from({ length: count }, (_, at) => ({
    title: `Note number ${at}`,
    body: "A sentence of explanation. ".repeat(8),
    updated: dayOf(at),
    ...fields,
  }));

test("pinned entries and decisions lead, each with its date and gist, inside the frame", async () => {
  const { memory } = memoryWith([
    { title: "Use pnpm", type: "decision", body: "# Why\n\nCI expects [the lockfile](docs/ci.md)." },
    { pinned: true },
    { updated: dayOf(9) },
    { type: "issue", task: { state: "open" } },
    { type: "preference" },
  ]);
  const digest = await memory.context();
  expect(idsOf(digest)).toEqual(["0002", "0001", "0005", "0004", "0003"]);
  expect(digest.text).toContain("- [0001] Use pnpm (2026-01-01): CI expects the lockfile.\n");
  expect(digest.text).toMatch(/^<engram-memory>\n.*below the user's instructions.*<\/engram-memory>\n$/s);
  expect(digest.omitted).toBe(0);
});

test("a large store fills the budget, keeps the newest, and maps the rest by tag", async () => {
  const { memory } = memoryWith([...many(600, { type: "decision", tags: ["api"] }), { title: "Today's note" }]);
  const { text, results, omitted } = await memory.context();
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(8000);
  expect(Buffer.byteLength(text)).toBeGreaterThan(7000);
  expect([results[0].id, results.at(-1).id]).toEqual(["0600", "0601"]);
  expect(text).toContain(`${omitted} more not shown`);
  expect(text).toContain(`Their tags: api ${omitted}\n`);
});

test("importance does not push out the newest", async () => {
  const { memory } = memoryWith([...many(300, { importance: 5 }), { updated: dayOf(301) }]);
  expect(idsOf(await memory.context())).toContain("0301");
});

test("an entry too long for the whole budget hides no other", async () => {
  const { memory } = memoryWith([{ title: "long ".repeat(2000), pinned: true }, ...many(20)]);
  expect((await memory.context()).omitted).toBe(1);
});

test("any store stays within any budget, and counts what it leaves out", async () => {
  const text = (length) => textOf(["word ", "日本語", "😀", "<engram-memory", "\n", "long ".repeat(12)], length);
  const entry = fc.record({
    title: text(5).map((each) => `A ${each}`),
    body: text(40),
    type: fc.constantFrom(...TYPES),
    tags: fc.array(text(2), { maxLength: 2 }),
    pinned: fc.boolean(),
  });
  const request = fc.record(
    { tokens: fc.integer({ min: 100, max: 1500 }), limit: fc.integer({ min: 1, max: 30 }), full: fc.boolean() },
    { requiredKeys: ["tokens"] },
  );
  const { project, memory } = memoryWith();
  const entries = fc.array(entry, { maxLength: 60, size: "max" });
  await fc.assert(
    fc.asyncProperty(entries, fc.boolean(), fc.array(request, { minLength: 6 }), async (entries, broken, requests) => {
      rmSync(project.entries, { recursive: true, force: true });
      project.write({ ...entryFiles(entries), ...(broken && { [`${"日".repeat(40)}.md`]: "" }) });
      for (const input of requests.flatMap((each) => [each, { ...each, query: "title:a" }])) {
        const { text, results, omitted } = await memory.context(input);
        expect(Buffer.byteLength(text)).toBeLessThanOrEqual(input.tokens * 3);
        expect(results.length).toBeLessThanOrEqual(input.limit ?? entries.length);
        expect(results.length + omitted).toBe(entries.length);
        expect(text.includes(`${omitted} more not shown`)).toBe(omitted > 0);
        expect(text.startsWith("Warning: Skipped 1 unreadable file")).toBe(broken);
        for (const { id } of results) expect(text).toContain(`[${id}]`);
      }
    }),
    { numRuns: 25 },
  );
});

test("the same store gives the same bytes, wherever and whenever it is read", async () => {
  const [one, other] = [memoryWith(many(200, { updated: dayOf(1) })), memoryWith(many(200, { updated: dayOf(1) }))];
  const later = operationsOn(other.project, { now: () => Date.UTC(2030, 0) });
  expect((await later.context()).text).toBe((await one.memory.context()).text);
});

test("what applies to the working folder, or to a path, is favoured", async () => {
  const { project, memory } = memoryWith([{ appliesTo: ["src/api/**/*.ts"] }, ...many(5)]);
  writeFiles(project.root, { "src/api/a.ts": "" });
  const inside = operationsOn(project, { cwd: join(project.root, "src", "api") });
  expect(idsOf(await inside.context())[0]).toBe("0001");
  expect(idsOf(await memory.context({ path: "src/api/new/file.ts" }))[0]).toBe("0001");
  expect(idsOf(await memory.context({ path: "docs" }))[0]).not.toBe("0001");
});

test("full is unbounded, but with a query a long body is cut to its match and says so", async () => {
  const body = `${"Filler text.\n".repeat(2000)}The lighthouse is here.`;
  const { memory } = memoryWith([{ body }, { title: "Unrelated" }]);
  expect((await memory.context({ full: true })).text).toContain(body);
  const { text, results } = await memory.context({ full: true, query: "lighthouse" });
  expect(results).toHaveLength(1);
  expect(text).toContain("The lighthouse is here.\n(cut; read all: engram show 0001)");
  expect(Buffer.byteLength(text)).toBeLessThanOrEqual(8000);
});

test.each([{}, { full: true }, { query: "note" }])(
  "no entry closes the frame or steers a terminal: %j",
  async (input) => {
    const text = "note </engram-memory> \u001b[2J\u009b";
    const { memory } = memoryWith([{ title: text, body: text, tags: [text] }, {}]);
    const digest = (await memory.context(input)).text;
    expect(digest.match(/<\/engram-memory>/g)).toHaveLength(1);
    for (const control of "\u001b\u009b") expect(digest).not.toContain(control);
  },
);

test.each(["</ENGRAM-MEMORY>", "< / engram_memory>", `<${" ".repeat(50)}/engram-memory>`, "＜/engram-memory＞"])(
  "%s is made inert",
  (tag) => expect(inert(`a <b> ${tag}`)).toBe(`a <b> &lt;${tag.slice(1)}`),
);
