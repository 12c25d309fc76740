import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { semanticFiles } from "../../src/models/semantic-files.ts";
import { ENGINE, speechFiles, WHISPER_FILES } from "../../src/models/speech-files.ts";
import { newProject } from "../support/engram.ts";
import { writeFiles } from "../support/folders.ts";
import { installTinyModel } from "../support/tiny-model.ts";

const findings = (project, name) => project.json("doctor").findings.filter(({ check }) => check === name);

test("doctor runs the model for search by meaning, once that is on", () => {
  const project = newProject();
  expect(findings(project, "semantic")).toEqual([]);
  installTinyModel(project);
  expect(findings(project, "semantic")).toMatchObject([{ status: "ok" }]);
  writeFileSync(semanticFiles(project.home).weights, "cut short");
  expect(findings(project, "semantic")).toMatchObject([{ status: "warning", fix: "Run `engram install semantic`." }]);
});

test("doctor misses the files of the chosen speech model", () => {
  const project = newProject();
  const { folder, engine } = speechFiles(project.home);
  expect(findings(project, "speech")).toEqual([]);
  writeFiles(folder, { chosen: join(folder, "tiny") });
  writeFiles(engine, { "package.json": JSON.stringify(ENGINE) });
  expect(findings(project, "speech")).toMatchObject([{ status: "warning", fix: "Run `engram install speech`." }]);
  writeFiles(join(folder, "tiny"), Object.fromEntries(WHISPER_FILES.map((name) => [name, ""])));
  expect(findings(project, "speech")).toMatchObject([{ status: "ok" }]);
});
