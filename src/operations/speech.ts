import { existsSync, mkdirSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { EngramError } from "../errors.ts";
import { download } from "../models/download.ts";
import { RUNTIME } from "../models/semantic-files.ts";
import { installPackage } from "../models/semantic-install.ts";
import {
  chosenModel,
  DEFAULT_WHISPER,
  ENGINE,
  hasEngine,
  holdsWhisper,
  speechFiles,
  WHISPER_FILES,
  WHISPER_SIZES,
  whisperFolder,
} from "../models/speech-files.ts";
import { SpeechProblem } from "../models/speech-problem.ts";
import { SAMPLES_A_SECOND } from "../models/speech-sound.ts";
import { withWhisper } from "../models/speech-whisper.ts";
import { writeFileAtomic } from "../store/atomic-file.ts";
import type { Workspace } from "../store/workspace.ts";
import type { SetupPlan, SetupReport } from "./install.ts";

type Change = SetupReport["changes"][number];

/** What transcribing needs fetched, and the function that fetches it. With no model named, the chosen one stays. */
export function planSpeechInstall(workspace: Workspace, named: string | undefined): SetupPlan {
  const { home } = workspace;
  const files = speechFiles(home);
  const chosen = chosenModel(home);
  const model = named ?? (chosen && holdsWhisper(chosen) ? chosen : DEFAULT_WHISPER.size);
  const folder = whisperFolder(workspace, model);
  const [needsEngine, needsModel] = [!hasEngine(home), !holdsWhisper(folder)];
  const name = `Xenova/whisper-${model}`;
  const size =
    model === DEFAULT_WHISPER.size ? `about ${DEFAULT_WHISPER.megabytes} MB` : "which engram is not tested with,";
  const fetched = `${name}, ${size} from Hugging Face`;
  const engine = `${ENGINE.name} ${ENGINE.version}${needsEngine ? ", from npm, about 220 MB on disk" : ""}`;
  const changes = [
    change(needsEngine ? "create" : "unchanged", files.runtime, engine),
    change(needsModel ? "create" : "unchanged", folder, needsModel ? fetched : "the model"),
    change(chosen === folder ? "unchanged" : chosen ? "update" : "create", files.chosen, "the choice of model"),
  ];
  const steps: string[] = [];
  const apply = async (): Promise<void> => {
    // One process can hold only one version of the native runtime, and search by meaning may load it too.
    const overrides = { [RUNTIME.name]: RUNTIME.version };
    if (needsEngine) await installPackage(workspace, files.runtime, ENGINE, overrides);
    if (needsModel) await downloadModel(workspace, name, folder);
    await withWhisper(home, folder, undefined, (listen) => listen(new Float32Array(SAMPLES_A_SECOND))).catch(
      (error) => {
        throw error instanceof SpeechProblem
          ? new EngramError("io", `Speech was not installed: ${error.message}.`, error.hint)
          : error;
      },
    );
    writeFileAtomic(files.chosen, folder);
    steps.push("With ffmpeg on the PATH, `engram ingest` now takes audio and video.");
  };
  return { report: { changes, steps }, apply };
}

export function planSpeechUninstall({ home }: Workspace): SetupPlan {
  const { folder, transcripts } = speechFiles(home);
  const changes = [
    change("remove", folder, "the models and their engine"),
    change("remove", transcripts, "the kept transcripts"),
  ].filter(({ path }) => existsSync(path));
  const apply = (): void => {
    for (const { path } of changes) rmSync(path, { recursive: true, force: true });
  };
  return { report: { changes, steps: [] }, apply };
}

/** Each file appears whole, so a download that was cut short goes on with the next. */
async function downloadModel({ onProgress }: Workspace, name: string, folder: string): Promise<void> {
  for (const path of WHISPER_FILES.filter((file) => !existsSync(join(folder, file)))) {
    const content = await download({ name, revision: "main" }, { path }, onProgress).catch((error: EngramError) => {
      throw new EngramError("io", error.message, `${error.hint} It also takes a size: ${WHISPER_SIZES.join(", ")}.`);
    });
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileAtomic(join(folder, path), content);
  }
}

function change(action: Change["action"], path: string, holds: string): Change {
  return { host: "speech", scope: "user", path, holds, action };
}
