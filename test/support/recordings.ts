import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { writeFiles } from "./folders.ts";

export const hasFfmpeg = () => spawnSync("ffmpeg", ["-version"]).status === 0;

export const PICTURE = ["-f", "lavfi", "-i", "color=size=32x32:rate=2:duration=1"];
export const tone = (hertz = 440) => ["-f", "lavfi", "-i", `sine=frequency=${hertz}:duration=1`];

/** Makes a recording in the container that the path's ending names. */
export function record(path, inputs = tone()) {
  mkdirSync(dirname(path), { recursive: true });
  execFileSync("ffmpeg", ["-loglevel", "error", "-y", ...inputs, `file:${path}`]);
  return path;
}

/** Names the fake transcriber in the config file of `folder`, and gives a function that lists its calls. */
export function useTranscriber(project, behaviour = "print", folder = project.home) {
  const log = join(project.base, "calls.jsonl");
  const script = fileURLToPath(new URL("fake-transcriber.mjs", import.meta.url));
  const transcriber = `"${process.execPath}" "${script}" "${log}" ${behaviour}`;
  writeFiles(folder, { "config.json": JSON.stringify({ transcriber }) });
  return () =>
    existsSync(log)
      ? readFileSync(log, "utf8")
          .split("\n")
          .slice(0, -1)
          .map((line) => JSON.parse(line))
      : [];
}
