import { copyFileSync, existsSync, readdirSync, readFileSync, statSync, truncateSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { listeningWith } from "../../src/ingest/listening.ts";
import { readSource } from "../../src/ingest/read-source.ts";
import { fileSource } from "../../src/ingest/source.ts";
import { newProject } from "../support/engram.ts";
import { hasFfmpeg, PICTURE, record, tone, useTranscriber } from "../support/recordings.ts";
import { isWindows } from "../support/system.ts";
import { fieldsOf, piped } from "./support.ts";

function studio(behaviour) {
  const project = newProject();
  const path = (name) => join(project.root, name);
  const read = async (name, options = {}, workspace = {}) =>
    readSource(
      fileSource(path(name), project.root),
      undefined,
      listeningWith(await project.workspace(workspace), options),
    );
  return { project, path, read, calls: useTranscriber(project, behaviour) };
}

describe.skipIf(!hasFfmpeg())("recordings", () => {
  test.each(["mp4", "MOV", "mkv", "wav", "mp3", "m4a", "flac", "ogg"])(
    "a .%s file becomes a timed note",
    async (ending) => {
      const { path, read, calls } = studio("print");
      record(path(`stand_up.${ending}`), /mp4|MOV|mkv/.test(ending) ? [...PICTURE, ...tone()] : tone());
      const reading = await read(`stand_up.${ending}`);
      expect(reading).toMatchObject({ format: "media", warnings: [], skipped: undefined });
      expect(fieldsOf(reading)).toMatchObject([{ title: "stand up", body: "[00:00:00] We chose the walrus." }]);
      expect(calls()).toMatchObject([{ rate: 16_000, lastChunk: "data" }]);
      expect(existsSync(calls()[0].folder)).toBe(false);
    },
  );

  test("it is heard once, whatever its name, until another model or language is asked for", async () => {
    const { path, read, calls } = studio("save");
    copyFileSync(record(path("a.wav")), path("b.wav"));
    await read("a.wav", { language: "de-AT" });
    const again = await read("b.wav", { speaker: "Ada", date: "2025-03-04" });
    expect(fieldsOf(again)).toMatchObject([
      { body: "[00:00:00] **Ada:** We chose the walrus.", created: "2025-03-04T00:00:00.000Z" },
    ]);
    await read("a.wav", { model: "$(echo large)" });
    expect(calls()).toMatchObject([
      { language: "de", model: "" },
      { language: "de", model: "$(echo large)" },
    ]);
  });

  test.skipIf(isWindows).each(["-y.wav", "concat:a.wav|b.wav", "pipe:0.wav", "$(echo a) 'b%d.wav"])(
    "the name %s is only a name",
    async (name) => {
      const { path, read } = studio("print");
      record(path(name));
      expect((await read(name)).proposals).toHaveLength(1);
    },
  );

  test.each([
    "ffconcat version 1.0\nfile other.mp3\n",
    "#EXTM3U\n#EXT-X-TARGETDURATION:1\n#EXTINF:1,\nother.mp3\n#EXT-X-ENDLIST\n",
  ])("a playlist named as a video is not followed: %j", async (playlist) => {
    const { path, read, calls } = studio("print");
    record(path("other.mp3"));
    writeFileSync(path("list.mp4"), playlist);
    await expect(read("list.mp4")).rejects.toMatchObject({ code: "unreadable" });
    expect(calls()).toEqual([]);
  });

  test("a silent film and an empty file are refused, and a damaged one is read with a warning", async () => {
    const { path, read } = studio("print");
    record(path("film.mp4"), PICTURE);
    await expect(read("film.mp4")).rejects.toThrow("film.mp4 cannot be ingested: it has no sound.");
    writeFileSync(path("empty.mp4"), "");
    await expect(read("empty.mp4")).rejects.toThrow("ffmpeg cannot read it");
    truncateSync(record(path("cut.flac")), statSync(path("cut.flac")).size - 2000);
    expect((await read("cut.flac")).warnings).toEqual([expect.stringContaining("may be missing")]);
  });

  test.each([
    ["fail", "the transcriber command failed"],
    ["chatter", "neither printed nor saved WebVTT"],
  ])("a transcriber that does %s is reported, and nothing is kept", async (behaviour, message) => {
    const { project, path, read, calls } = studio(behaviour);
    record(path("a.wav"));
    await expect(read("a.wav")).rejects.toThrow(message);
    expect(existsSync(calls()[0].folder)).toBe(false);
    expect(existsSync(join(project.home, "cache", "transcripts"))).toBe(false);
  });

  test("a kept transcript holds no secret, and a damaged one is made again", async () => {
    const { project, path, read, calls } = studio("secret");
    record(path("a.wav"));
    await read("a.wav");
    const folder = join(project.home, "cache", "transcripts");
    const kept = join(folder, readdirSync(folder)[0]);
    expect(readFileSync(kept, "utf8")).toContain("The token is");
    expect(readFileSync(kept, "utf8")).not.toContain("Zx81");
    writeFileSync(kept, "{}");
    await read("a.wav");
    expect(calls()).toHaveLength(2);
  });

  test("an agent's tool starts no transcription", async () => {
    const { path, read, calls } = studio("print");
    record(path("a.wav"));
    await expect(read("a.wav", {}, { agent: true })).rejects.toThrow("only a person can start a transcription");
    expect(calls()).toEqual([]);
  });
});

test("a recording cannot be piped", async () => {
  await expect(piped("RIFF", "media")).rejects.toThrow("a recording must be a file");
});

test.each([{ date: "03/04/2025" }, { language: "German" }])("%j is wrong usage", async (options) => {
  await expect(studio("print").read("a.wav", options)).rejects.toMatchObject({ code: "usage" });
});
