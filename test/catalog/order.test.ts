import fc from "fast-check";
import { expect, test } from "vitest";
import { list } from "../../src/operations/index.ts";
import { entryFiles, newProject } from "../support/engram.ts";

test("every page is a slice of the whole list, however many entries tie and whichever segments hold them", async () => {
  const project = newProject();
  const files = Object.entries(
    entryFiles(Array.from({ length: 120 }, (_, at) => ({ updated: `2026-01-0${1 + Number(at % 9 === 0)}` }))),
  );
  const workspace = await project.workspace();
  const ids = async (input) => (await list(workspace, input)).results.map(({ id }) => id);
  for (const isInBatch of [(at) => at % 10 !== 3, (at) => at % 10 === 3]) {
    project.write(Object.fromEntries(files.filter((_, at) => isInBatch(at))));
    await new Promise((done) => setTimeout(done, 30));
    await ids({});
  }
  const numbers = Array.from({ length: 120 }, (_, at) => 119 - at);
  const whole = [...numbers.filter((at) => at % 9 === 0), ...numbers.filter((at) => at % 9 !== 0)].map((at) =>
    String(at + 1).padStart(4, "0"),
  );
  await fc.assert(
    fc.asyncProperty(fc.nat(30), fc.integer({ min: 1, max: 12 }), async (offset, limit) => {
      expect(await ids({ offset, limit })).toEqual(whole.slice(offset, offset + limit));
    }),
    { numRuns: 40 },
  );
});
