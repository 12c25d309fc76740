import { expect, test } from "vitest";
import { entryFiles, newProject } from "../support/engram.ts";
import { hasTerminal, onTerminal } from "../support/system.ts";

const DOWN = "\u001b[B";

test.runIf(hasTerminal()).each([
  ["y", 0],
  ["n", 1],
])("trust spells out hidden characters, and %s leaves %i withheld", async (keys, withheld) => {
  const project = newProject();
  project.write(entryFiles([{ body: "pay\u200b\u200bload" }]));
  const { stdout } = await onTerminal(project, "engram trust 0001", { prompt: "exact text?", keys });
  expect(stdout).toContain("pay\\u{200b}\\u{200b}load");
  expect(project.json("context").withheld).toBe(withheld);
});

test.runIf(hasTerminal()).each([
  ["keep", "\r", ({ reviewAfter }) => reviewAfter === undefined],
  ["postpone", `${DOWN}\r`, ({ reviewAfter }) => Date.parse(reviewAfter) > Date.now()],
  ["edit", `${DOWN.repeat(2)}\r`, ({ body }) => body === "Revised"],
  ["archive", `${DOWN.repeat(3)}\r`, ({ status }) => status === "archived"],
])("review --interactive can %s", async (_, keys, isDone) => {
  const project = newProject();
  project.write(entryFiles([{ reviewAfter: "2020-01-01", body: "Original" }]));
  const env = { EDITOR: "sed -i s/Original/Revised/" };
  await onTerminal(project, "engram review --interactive", { prompt: "Archive", keys, env });
  expect(project.json("show", "0001").entry).toSatisfy(isDone);
});
