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
  const args = [BINARY, "install", "speech", "--model", "tiny", "--yes"];
  const { status, stderr } = spawnSync(process.execPath, args, { cwd: home, env });
  expect(status, String(stderr)).toBe(0);
});

function film({ base, root }, name, voice, words) {
  const speech = join(base, "speech.wav");
  execFileSync("espeak-ng", ["-v", voice, "-s", "140", "-w", speech, words]);
  record(join(root, name), [...PICTURE, "-i", speech]);
}

test("a video is found by a word that is spoken in it", () => {
  const project = newProject();
  const found = (word) => project.json("search", word, "--scope", "inbox", withModel).results.map(({ title }) => title);
  film(project, "meeting.mp4", "en", "We decided that the elephant is our mascot.");
  film(project, "other.mkv", "de", "Guten Morgen. Wir haben beschlossen, die Datenbank am Freitag zu wechseln.");
  project.ok("ingest", "meeting.mp4", "other.mkv", withModel);
  expect(found("elephant")).toEqual(["meeting"]);
  expect(found("guten")).toEqual(["other"]);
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
