import { execFileSync, spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { dirname } from "node:path";

export const hasFfmpeg = () => spawnSync("ffmpeg", ["-version"]).status === 0;

export const PICTURE = ["-f", "lavfi", "-i", "color=size=32x32:rate=2:duration=1"];
export const tone = (hertz = 440) => ["-f", "lavfi", "-i", `sine=frequency=${hertz}:duration=1`];

/** Makes a recording in the container that the path's ending names. */
export function record(path, inputs = tone()) {
  mkdirSync(dirname(path), { recursive: true });
  execFileSync("ffmpeg", ["-loglevel", "error", "-y", ...inputs, `file:${path}`]);
  return path;
}
