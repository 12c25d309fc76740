import { expect, test } from "vitest";
import { readCatalog } from "../../src/catalog/catalog.ts";
import { select } from "../../src/catalog/select.ts";
import { rewordings } from "../../src/models/rewordings.ts";
import { storesToRead } from "../../src/store/stores.ts";
import { entryFiles, newProject } from "../support/engram.ts";
import { installTinyModel } from "../support/tiny-model.ts";

test("pairs the entries that mean the same, only with the setting on", async () => {
  const project = newProject();
  project.write(entryFiles([{ title: "Ship the car" }, { title: "Ship the dog" }, { title: "Release an automobile" }]));
  const workspace = await project.workspace();
  const paired = () =>
    readCatalog(workspace, storesToRead(workspace), async (catalog) => {
      const { pairs } = await rewordings(workspace, catalog, select(catalog).rows());
      return pairs.map(({ rows }) => rows.map((row) => catalog.summary(row).id).sort());
    });
  expect(await paired()).toEqual([]);
  installTinyModel(project);
  expect(await paired()).toEqual([["0001", "0003"]]);
});
