import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { execa } from "execa";
import { onTestFinished } from "vitest";
import { git, temporaryFolder, writeFiles } from "../support/folders.ts";
import { clientProgram, nodeFolder } from "./downloads.ts";
import { startMockModel } from "./mock-model.ts";

const TIMEOUT_MS = 180_000;

/**
 * A throw-away home and git repository with one real client, which talks to a mock model. Nothing of the caller's
 * environment gets in. `engram` is the script to put on the PATH.
 */
export async function machineWith(client, engram) {
  const program = await clientProgram(client);
  const folder = temporaryFolder();
  const [home, project, bin, scratch] = ["home", "project", "bin", "tmp"].map((name) => join(folder, name));
  for (const path of [home, project, bin, scratch]) mkdirSync(path);
  git(project, "init");
  writeFileSync(join(bin, "engram"), `#!/bin/sh\nexec node "${engram}" "$@"\n`, { mode: 0o755 });
  const node = join(await nodeFolder(client), "node");
  // Only node is linked: its own folder may hold a globally installed engram.
  symlinkSync(node, join(bin, "node"));

  const model = await startMockModel();
  onTestFinished(model.close);
  writeFiles(home, client.files(model.url, project));
  const env = {
    PATH: [bin, "/usr/bin", "/bin"].join(delimiter),
    HOME: home,
    TMPDIR: scratch,
    ...client.env(model.url),
  };
  const run = (command, args) =>
    execa(command, args, { cwd: project, env, extendEnv: false, stdin: "ignore", timeout: TIMEOUT_MS, all: true });

  /** Runs one turn in which the model makes `calls`; gives the request bodies and what the client printed. */
  async function turn(prompt, calls = [], moreArgs = []) {
    Object.assign(model, { calls: [...calls], requests: [] });
    const { all } = await run(program, [...client.args(prompt), ...moreArgs]);
    return { requests: model.requests, output: all };
  }
  return {
    home,
    project,
    turn,
    engram: (...args) => run(join(bin, "engram"), args),
    client: (...args) => run(program, args),
    removeEngram: () => rmSync(join(bin, "engram")),
  };
}
