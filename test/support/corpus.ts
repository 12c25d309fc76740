import { readFileSync } from "node:fs";
import { entryFiles, newProject } from "./engram.ts";

/** The rows of `corpus/<name>.jsonl`. */
export function corpusRows(name) {
  const text = readFileSync(new URL(`../../corpus/${name}.jsonl`, import.meta.url), "utf8");
  return text
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

/** A project that holds `notes`, with `pathOf` to turn a result back into the path that labels use. */
export function corpusProject(notes) {
  const paths = notes.map(({ path }) => path);
  const idOf = (path) => path && String(paths.indexOf(path) + 1).padStart(4, "0");
  const project = newProject();
  project.write(
    entryFiles(
      notes.map(({ path, store: _, supersedes, ...fields }) => ({
        ...fields,
        id: idOf(path),
        supersedes: idOf(supersedes),
      })),
    ),
  );
  return { ...project, pathOf: ({ id }) => paths[Number(id) - 1] };
}
