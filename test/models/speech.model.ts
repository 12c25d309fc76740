import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { BINARY, newProject } from "../support/engram.ts";
import { PICTURE, record } from "../support/recordings.ts";

const home = mkdtempSync(join(tmpdir(), "engram-model-"));
const withModel = { env: { ENGRAM_HOME: home } };
afterAll(() => rmSync(home, { recursive: true, force: true, maxRetries: 3 }));

beforeAll(() => {
  // npm and the download need the user's own settings, such as a registry or a certificate.
  const env = { ...process.env, ENGRAM_HOME: home };
  const args = [BINARY, "install", "speech", "--yes"];
  const { status, stderr } = spawnSync(process.execPath, args, { cwd: home, env });
  expect(status, String(stderr)).toBe(0);
});

test.each([
  ["en", "We decided that the elephant is our mascot.", "elephant", []],
  ["es", "Buenos días. Mañana vamos a cambiar la base de datos.", "buenos", []],
  ["de", "Guten Morgen. Wir haben beschlossen, die Datenbank zu wechseln.", "guten", ["--language", "de"]],
])("a video in %s is found by a word that is spoken in it", (voice, words, word, flags) => {
  const { base, root, ok, json } = newProject();
  const speech = join(base, "speech.wav");
  execFileSync("espeak-ng", ["-v", voice, "-s", "140", "-w", speech, words]);
  record(join(root, "meeting.mp4"), [...PICTURE, "-i", speech]);
  ok("ingest", "meeting.mp4", "--accept", ...flags, withModel);
  expect(json("search", word, withModel).results).toMatchObject([{ title: "meeting" }]);
});

test("noise is not put into words, with the model named as a folder", () => {
  const { root, json } = newProject();
  record(join(root, "noise.wav"), ["-f", "lavfi", "-i", "anoisesrc=duration=3:amplitude=0.02:seed=1"]);
  const report = json("ingest", "noise.wav", "--model", join(home, "models", "speech", "tiny"), withModel);
  expect(report).toMatchObject({ added: [], skipped: [{ reason: "no speech was heard in it" }] });
});

test("a language that the model lacks is named", () => {
  const { root, run } = newProject();
  record(join(root, "tone.wav"));
  const { status, stderr } = run("ingest", "tone.wav", "--language", "xx", withModel);
  expect(status).not.toBe(0);
  expect(stderr).toContain("does not know the language xx");
});
