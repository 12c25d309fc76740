import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { decodeText } from "../text/decode.ts";
import type { RecordingOptions } from "./speech.ts";
import { SpeechProblem } from "./speech-problem.ts";
import type { Sound } from "./speech-sound.ts";
import type { Workbench } from "./speech-workbench.ts";

const HINT = "Correct it with `engram config set transcriber <command>`.";

/** Runs the user's own transcriber, and gives the WebVTT that it saved in its folder or printed. */
export async function runTranscriber(
  bench: Workbench,
  command: string,
  sound: Sound,
  { model = "", language = "" }: RecordingOptions,
): Promise<string> {
  // Through a shell, like the editor. Values travel in variables and stay text.
  const argument = process.platform === "win32" ? "%ENGRAM_SOUND%" : "$ENGRAM_SOUND";
  const env = { ENGRAM_SOUND: sound.path, ENGRAM_MODEL: model, ENGRAM_LANGUAGE: language };
  const { failed, stdout, complaint } = await bench.run(`${command} "${argument}"`, [], { shell: true, env });
  const said = complaint && ` (${complaint})`;
  if (failed) throw new SpeechProblem("io", `the transcriber command failed${said}`, HINT);
  const saved = readdirSync(bench.folder).find((name) => /\.vtt$/i.test(name));
  const text = (saved ? decodeText(readFileSync(join(bench.folder, saved))) : stdout)?.trimStart();
  if (text?.startsWith("WEBVTT")) return text;
  throw new SpeechProblem("io", `the transcriber command neither printed nor saved WebVTT${said}`, HINT);
}
