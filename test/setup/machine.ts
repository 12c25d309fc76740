import { mkdirSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { applyPlan } from "../../src/setup/apply.ts";
import { planInstall, planUninstall } from "../../src/setup/plan.ts";
import { temporaryFolder } from "../support/folders.ts";

/** A folder with `project/` and `home/`, holding `files`. */
export function machine(files = {}, overrides = {}) {
  const folder = temporaryFolder(files);
  const place = {
    root: join(folder, "project"),
    userHome: join(folder, "home"),
    engramHome: temporaryFolder(),
    packageDir: join(folder, "node_modules", "engram-memory"),
    guidance: "Record decisions with `engram add`.\nSearch first.",
    env: {},
    platform: "linux",
    ...overrides,
  };
  for (const name of ["project", "home"]) mkdirSync(join(folder, name), { recursive: true });
  const carryOut = (planner) => (hosts, global) => {
    const plan = planner(place, { hosts: [hosts].flat(), global });
    applyPlan(place, plan);
    return plan;
  };
  const read = (path, encoding = "utf8") => readFileSync(join(folder, path), encoding);
  const contentOf = (path) => (statSync(join(folder, path)).isFile() ? read(path, "latin1") : null);
  return {
    folder,
    place,
    read,
    json: (path) => JSON.parse(read(path)),
    install: carryOut(planInstall),
    uninstall: carryOut(planUninstall),
    snapshot: () => Object.fromEntries(readdirSync(folder, { recursive: true }).map((path) => [path, contentOf(path)])),
  };
}
