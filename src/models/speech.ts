import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { unlessFailing } from "../errors.ts";
import { redactSecrets } from "../scan/secrets.ts";
import { writeFileAtomic } from "../store/atomic-file.ts";
import { readConfig } from "../store/config.ts";
import { readJsonFile } from "../store/json-file.ts";
import { prepareHome } from "../store/scratch.ts";
import type { Workspace } from "../store/workspace.ts";
import { runTranscriber } from "./speech-command.ts";
import { canTranscribe, chosenModel, speechFiles, whisperFolder } from "./speech-files.ts";
import { NotAvailable } from "./speech-problem.ts";
import { extractSound, type Sound } from "./speech-sound.ts";
import { listenThrough } from "./speech-windows.ts";
import { type Workbench, withWorkbench } from "./speech-workbench.ts";

export interface RecordingOptions {
  /** A size of Whisper, or a folder. */
  model?: string;
  /** A code such as `de`. */
  language?: string;
  /** Who speaks where the captions name nobody. */
  speaker?: string;
  /** When it was recorded. */
  date?: string;
}

export interface Recording {
  /** What the progress bar calls it. */
  label: string;
  path: string;
  hash: string;
}

interface Transcript extends RecordingOptions {
  /** WebVTT. */
  text: string;
  /** What ffmpeg said of parts that it could not decode. */
  damage: string;
}

type Hear = (bench: Workbench, sound: Sound, onProgress: (seconds: number) => void) => Promise<string>;

/**
 * What is said in a recording. It is heard once, and again only for another model or language. The options are kept
 * with it, so that a later run over its folder does not undo them.
 */
export async function transcribe(
  workspace: Workspace,
  recording: Recording,
  options: RecordingOptions,
): Promise<Transcript> {
  const { transcripts } = speechFiles(workspace.home);
  const path = join(transcripts, `${recording.hash}.json`);
  const kept = keptAt(path);
  const { model = kept?.model, language = kept?.language, speaker = kept?.speaker, date = kept?.date } = options;
  const isHeard = kept && model === kept.model && language === kept.language;
  if (isHeard && speaker === kept.speaker && date === kept.date) return kept;
  const heard = isHeard ? kept : await hearAnew(workspace, recording, { model: options.model, language });
  const transcript = { ...heard, speaker, date };
  unlessFailing(() => {
    prepareHome(workspace.home);
    mkdirSync(transcripts, { recursive: true });
    writeFileAtomic(path, JSON.stringify(transcript));
  });
  return transcript;
}

function hearAnew(workspace: Workspace, { label, path }: Recording, options: RecordingOptions): Promise<Transcript> {
  const hear = hearerFor(workspace, options);
  return withWorkbench(async (bench) => {
    let total = 1;
    const report = (seconds: number) => workspace.onProgress?.(Math.floor(seconds), total, `${label}, seconds`);
    try {
      report(0);
      const { damage, ...sound } = await extractSound(bench, path);
      total = Math.max(1, Math.ceil(sound.seconds));
      report(0);
      return { ...options, damage, text: await redactSecrets(await hear(bench, sound, report)) };
    } finally {
      report(total);
    }
  });
}

function hearerFor(workspace: Workspace, options: RecordingOptions): Hear {
  const { home } = workspace;
  const { transcriber } = readConfig(home, "personal");
  if (transcriber) return (bench, sound) => runTranscriber(bench, transcriber, sound, options);
  const folder = options.model === undefined ? chosenModel(home) : whisperFolder(workspace, options.model);
  if (!folder || !canTranscribe(home, folder)) {
    const model = options.model === undefined ? "" : ` --model ${options.model}`;
    throw new NotAvailable("not_found", "the speech model is not installed", `Run \`engram install speech${model}\`.`);
  }
  return async (_, sound, onProgress) => {
    const { withWhisper } = await import("./speech-whisper.ts");
    return withWhisper(home, folder, options.language, (listen) => listenThrough(sound, listen, onProgress));
  };
}

function keptAt(path: string): Transcript | undefined {
  const kept = readJsonFile<Transcript>(path);
  return typeof kept?.text === "string" && kept.text.startsWith("WEBVTT") ? kept : undefined;
}
