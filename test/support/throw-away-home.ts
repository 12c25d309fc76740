import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import fc from "fast-check";
import { afterAll } from "vitest";

const home = mkdtempSync(join(tmpdir(), "engram-home-"));
Object.assign(process.env, { HOME: home, USERPROFILE: home, GIT_CONFIG_NOSYSTEM: "1" });
for (const name of ["ENGRAM_HOME", "XDG_CONFIG_HOME", "EDITOR", "VISUAL"]) delete process.env[name];
afterAll(() => rmSync(home, { recursive: true, force: true }));

fc.configureGlobal({ seed: Number(process.env.PROPERTY_SEED ?? 20270102) });
