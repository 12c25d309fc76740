import { entryFiles, newProject } from "../support/engram.ts";
import { writeFiles } from "../support/folders.ts";
import { anchorsOf, commit } from "./repository.ts";

export const net = (limit = 3) =>
  `export function retry(run) {\n  return run(${limit});\n}\nexport function wait() {}\n`;

/** A committed project whose entry 0001 is anchored to `retry` in net.ts. `more` entries follow it. */
export async function anchoredProject(more = []) {
  const project = newProject();
  const { root, run } = project;
  writeFiles(root, { "net.ts": net() });
  const anchors = await anchorsOf(root, "net.ts#retry");
  project.write(entryFiles([{ title: "Retry three times", anchors }, ...more]));
  commit(root);
  return {
    ...project,
    anchors,
    code: (files) => writeFiles(root, files),
    /** Each diagnostic of `check` as "id code". */
    found: (...flags) =>
      JSON.parse(run("check", "--json", ...flags).stdout).diagnostics.map(({ id, code }) => `${id} ${code}`),
  };
}
