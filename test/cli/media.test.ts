import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test, vi } from "vitest";
import { finished, newProject } from "../support/engram.ts";
import { writeFiles } from "../support/folders.ts";
import { hasFfmpeg, record, tone, useTranscriber } from "../support/recordings.ts";
import { hasTerminal, isWindows, onTerminal } from "../support/system.ts";

const isRunning = (pid) =>
  /^[^Z]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout.trim());

test("a repository cannot name the transcriber, and ingest fetches no model", () => {
  const project = newProject();
  const calls = useTranscriber(project, "print", join(project.root, ".engram"));
  writeFiles(project.root, { "talk.mp4": "video" });
  const { status, stderr } = project.run("ingest", "talk.mp4", "--model", "small");
  expect(status).toBe(1);
  expect(stderr).toContain("Run `engram install speech --model small`.");
  expect(calls()).toEqual([]);
  expect(existsSync(join(project.home, "models"))).toBe(false);
});

test("without ffmpeg, the message gives the step that installs it", () => {
  const project = newProject();
  useTranscriber(project);
  writeFiles(project.root, { "talk.mp4": "video" });
  const { status, stderr } = project.run("ingest", "talk.mp4", { env: { PATH: project.base } });
  expect(status).toBe(1);
  expect(stderr).toMatch(/ffmpeg is not installed.*(?:apt|brew|winget) install/s);
});

test("install speech names what it would fetch, and fetches nothing without a yes", () => {
  const { run, home } = newProject();
  const { status, stderr } = run("install", "speech", "--model", "small");
  expect(status).toBe(1);
  expect(stderr).toContain("Xenova/whisper-small, which engram is not tested with");
  expect(run("install", "speech").stderr).toContain("Xenova/whisper-tiny, about 65 MB");
  expect(run("install", "speech", "--model", ".", "--yes").stderr).toContain("is not a Whisper model");
  expect(existsSync(join(home, "models"))).toBe(false);
});

test("uninstall speech deletes the models and transcripts", () => {
  const { ok, home } = newProject();
  writeFiles(home, { "models/speech/chosen": "", "models/semantic/fingerprint": "", "cache/transcripts/a.json": "" });
  ok("uninstall", "speech", "--yes");
  expect(readdirSync(join(home, "models"))).toEqual(["semantic"]);
  expect(existsSync(join(home, "cache", "transcripts"))).toBe(false);
});

describe.skipIf(!hasFfmpeg())("with ffmpeg", () => {
  test("a folder's recordings wait for a transcriber, and are then heard once", () => {
    const project = newProject();
    record(join(project.root, "talks", "one.mp3"));
    record(join(project.root, "talks", "two.ogg"), tone(880));
    const waiting = { reason: expect.stringContaining("engram install speech") };
    expect(project.json("ingest", "talks")).toMatchObject({ added: [], skipped: [waiting, waiting], failed: [] });

    const calls = useTranscriber(project);
    const { added } = project.json("ingest", "talks", "--speaker", "Ada", "--date", "2025-03-04", "--language", "en");
    expect(project.json("show", added[0].id, "--scope", "inbox").entry).toMatchObject({
      body: "[00:00:00] **Ada:** We chose the walrus.",
      created: "2025-03-04T00:00:00.000Z",
    });
    expect(project.json("ingest", "talks").added).toEqual([]);
    expect(calls()).toMatchObject([{ language: "en" }, { language: "en" }]);
  });

  test.skipIf(isWindows).each(["SIGINT", "SIGTERM"])("%s leaves no entry, file or process", async (signal) => {
    const project = newProject();
    const calls = useTranscriber(project, "hang");
    project.env.TMPDIR = join(project.base, "temporary");
    mkdirSync(project.env.TMPDIR);
    record(join(project.root, "talk.wav"));
    const child = project.start("ingest", "talk.wav");
    const ended = finished(child);
    await vi.waitFor(() => expect(calls()).toHaveLength(1), 30_000);
    expect(readdirSync(project.env.TMPDIR)).toHaveLength(1);
    child.kill(signal);
    await ended;
    expect(child.signalCode).toBe(signal);
    await vi.waitFor(() => expect(calls()[0].pids.filter(isRunning)).toEqual([]), 10_000);
    expect(readdirSync(project.env.TMPDIR)).toEqual([]);
    expect(project.json("inbox", "list").total).toBe(0);
  });

  test.skipIf(!hasTerminal())("a terminal shows progress", async () => {
    const project = newProject();
    useTranscriber(project);
    record(join(project.root, "talk.wav"));
    expect((await onTerminal(project, "engram ingest talk.wav")).stdout).toContain("Transcribing talk.wav");
  });
});
