import { loadEmbedder, reasonOf } from "../../models/embedder.ts";
import { hasModel } from "../../models/semantic-install.ts";
import { canTranscribe, chosenModel } from "../../models/speech-files.ts";
import { readConfig } from "../../store/config.ts";
import { type Check, fine, warning } from "./finding.ts";

/** Runs the model once, if the setting is on. Without it searches still work, so a fault is only a warning. */
export const checkSemantic: Check = async ({ home }) => {
  if (!readConfig(home, "personal").semantic) return [];
  try {
    if (!hasModel(home)) throw new Error("the model is missing or damaged");
    await (await loadEmbedder(home)).embed("A test.");
    return [fine("The model for search by meaning runs.")];
  } catch (error) {
    return [warning(`Search by meaning is on, but cannot run: ${reasonOf(error)}.`, "Run `engram install semantic`.")];
  }
};

/** Looks only for the files, as Whisper takes seconds and a gigabyte to start. */
export const checkSpeech: Check = async ({ home }) => {
  const folder = chosenModel(home);
  if (!folder) return [];
  return canTranscribe(home, folder)
    ? [fine(`The speech model in ${folder} and its engine are installed.`)]
    : [warning(`Part of the speech model in ${folder}, or its engine, is missing.`, "Run `engram install speech`.")];
};
