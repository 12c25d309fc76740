import { expect, test } from "vitest";
import { entryFiles, newProject } from "../support/engram.ts";
import { installTinyModel } from "../support/tiny-model.ts";

test("curate asks about entries that mean the same in other words, only with the setting on", () => {
  const project = newProject();
  project.write(entryFiles([{ title: "Ship the car" }, { title: "Walk the dog" }, { title: "Release an automobile" }]));
  const paired = () =>
    project.json("curate", "--only", "duplicates").findings.map(({ entries }) => entries.map(({ id }) => id));
  expect(paired()).toEqual([]);
  installTinyModel(project);
  expect(paired()).toEqual([["0001", "0003"]]);
});
