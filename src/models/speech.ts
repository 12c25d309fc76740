import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { unlessFailing } from "../catalog/cache-folder.ts";
import { redactSecrets } from "../scan/secrets.ts";
import { writeFileAtomic } from "../store/atomic-file.ts";
import { readConfig } from "../store/config.ts";
import { prepareHome } from "../store/scratch.ts";
import type { Workspace } from "../store/workspace.ts";
import { runTranscriber } from "./speech-command.ts";
import { chosenModel, hasEngine, holdsWhisper, speechFiles, whisperFolder } from "./speech-files.ts";
import { NotAvailable } from "./speech-problem.ts";
import { extractSound, type Sound } from "./speech-sound.ts";
import { listenThrough } from "./speech-windows.ts";
import { type Workbench, withWorkbench } from "./speech-workbench.ts";

export interface SpeechChoices {
  /** A size of Whisper, or a folder. */
  model?: string;
  /** A code such as `de`. */
  language?: string;
}

export interface Recording {
  /** What the progress bar calls it. */
  label: string;
  path: string;
  hash: string;
}

interface Transcript extends SpeechChoices {
  /** WebVTT. */
  text: string;
  /** What ffmpeg said of parts that it could not decode. */
  damage: string;
}

type Hear = (bench: Workbench, sound: Sound, onProgress: (seconds: number) => void) => Promise<string>;

/** What is said in a recording. It is heard once, and again only for a model or language that is asked for anew. */
export async function transcribe(
  workspace: Workspace,
  recording: Recording,
  choices: SpeechChoices,
): Promise<Transcript> {
  const { transcripts } = speechFiles(workspace.home);
  const path = join(transcripts, `${recording.hash}.json`);
  const kept = keptAt(path);
  const { model = kept?.model, language = kept?.language } = choices;
  if (kept && model === kept.model && language === kept.language) return kept;

  const wanted = { model: choices.model, language };
  const hear = hearerFor(workspace, wanted);
  const transcript = await withWorkbench(async (bench) => {
    let total = 1;
    const report = (seconds: number) =>
      workspace.onProgress?.(Math.floor(seconds), total, `${recording.label}, seconds`);
    try {
      report(0);
      const { damage, ...sound } = await extractSound(bench, recording.path);
      total = Math.max(1, Math.ceil(sound.seconds));
      report(0);
      return { ...wanted, damage, text: await redactSecrets(await hear(bench, sound, report)) };
    } finally {
      report(total);
    }
  });
  unlessFailing(() => {
    prepareHome(workspace.home);
    mkdirSync(transcripts, { recursive: true });
    writeFileAtomic(path, JSON.stringify(transcript));
  });
  return transcript;
}

function hearerFor(workspace: Workspace, choices: SpeechChoices): Hear {
  const { home } = workspace;
  const { transcriber } = readConfig(home, "personal");
  if (transcriber) return (bench, sound) => runTranscriber(bench, transcriber, sound, choices);
  const folder = choices.model === undefined ? chosenModel(home) : whisperFolder(workspace, choices.model);
  if (!folder || !hasEngine(home) || !holdsWhisper(folder)) {
    const model = choices.model === undefined ? "" : ` --model ${choices.model}`;
    throw new NotAvailable("not_found", "the speech model is not installed", `Run \`engram install speech${model}\`.`);
  }
  return async (_, sound, onProgress) => {
    const { withWhisper } = await import("./speech-whisper.ts");
    return withWhisper(home, folder, choices.language, (listen) => listenThrough(sound, listen, onProgress));
  };
}

function keptAt(path: string): Transcript | undefined {
  try {
    const kept: Transcript = JSON.parse(readFileSync(path, "utf8"));
    return kept.text.startsWith("WEBVTT") ? kept : undefined;
  } catch {
    // Missing or damaged: it is heard again.
    return undefined;
  }
}
