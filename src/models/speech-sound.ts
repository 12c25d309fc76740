import { closeSync, openSync, readSync, statSync } from "node:fs";
import { join } from "node:path";
import { NotAvailable, SpeechProblem } from "./speech-problem.ts";
import type { Workbench } from "./speech-workbench.ts";

export const SAMPLES_A_SECOND = 16_000;
const MOST_HOURS = 8;
const HEADER_BYTES = 44;
/** Containers that hold their own sound. A playlist, whatever its name, would have ffmpeg open what it lists. */
const CONTAINERS = "mov,matroska,wav,mp3,flac,ogg,aac";
const INSTALL_FFMPEG: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "Run `brew install ffmpeg`.",
  win32: "Run `winget install Gyan.FFmpeg`, and open a new terminal.",
};

/** A WAV file of one channel of 16-bit samples. */
export interface Sound {
  path: string;
  seconds: number;
}

/** Decodes the first sound track of the file at an absolute path. `damage` is what ffmpeg had to pass over. */
export async function extractSound(bench: Workbench, recording: string): Promise<Sound & { damage: string }> {
  const path = join(bench.folder, "sound.wav");
  const { failed, complaint } = await bench.run("ffmpeg", [
    ...["-nostdin", "-loglevel", "error", "-protocol_whitelist", "file", "-format_whitelist", CONTAINERS],
    ...["-i", `file:${recording}`, "-map", "0:a:0", "-t", String(MOST_HOURS * 3600 + 1)],
    ...["-ac", "1", "-ar", String(SAMPLES_A_SECOND), "-c:a", "pcm_s16le"],
    // Without tags, the header has its plain size.
    ...["-map_metadata", "-1", "-bitexact", `file:${path}`],
  ]);
  const said = complaint.replaceAll(`file:${recording}: `, "").replace(/\[\w[^\]]* @ \w+\] /g, "");
  if (failed) throw await failureOf(bench, said);
  const seconds = (statSync(path).size - HEADER_BYTES) / 2 / SAMPLES_A_SECOND;
  if (seconds > MOST_HOURS * 3600)
    throw new SpeechProblem("refused", `it is longer than ${MOST_HOURS} hours`, "Split it.");
  return { path, seconds, damage: said };
}

/** Up to `seconds` of the sound, as numbers between -1 and 1. */
export function samplesOf({ path }: Sound, from: number, seconds: number): Float32Array {
  const samples = new Int16Array(seconds * SAMPLES_A_SECOND);
  const file = openSync(path, "r");
  try {
    const bytes = readSync(
      file,
      samples,
      0,
      samples.byteLength,
      HEADER_BYTES + 2 * Math.round(from * SAMPLES_A_SECOND),
    );
    return new Float32Array(samples.subarray(0, bytes / 2)).map((sample) => sample / 2 ** 15);
  } finally {
    closeSync(file);
  }
}

async function failureOf(bench: Workbench, said: string): Promise<SpeechProblem> {
  if ((await bench.run("ffmpeg", ["-version"])).failed) {
    const hint =
      INSTALL_FFMPEG[process.platform] ?? "Run `sudo apt install ffmpeg` (Fedora: `sudo dnf install ffmpeg-free`).";
    return new NotAvailable("not_found", "ffmpeg is not installed", hint);
  }
  const cause = /matches no streams/.test(said)
    ? "it has no sound"
    : /not on whitelist/.test(said)
      ? "it is a playlist or another kind of file, whatever its name says"
      : `ffmpeg cannot read it (${said})`;
  return new SpeechProblem("unreadable", cause, "Export the recording again, with its sound.");
}
