import { readDate } from "../entry/dates.ts";
import { EngramError } from "../errors.ts";
import type { RecordingOptions } from "../models/speech.ts";
import type { Workspace } from "../store/workspace.ts";
import { oneLine } from "../text/printable.ts";

/** What the readers of recordings and captions are told. */
export interface Listening extends RecordingOptions {
  workspace: Workspace;
}

/** Checks the options before any long work begins. */
export function listeningWith(workspace: Workspace, { model, language, speaker, date }: RecordingOptions): Listening {
  const day = date === undefined ? undefined : readDate(date);
  if (day && "error" in day) throw new EngramError("usage", `--date ${day.error}.`);
  const code = language === undefined ? undefined : /^([a-z]{2,3})(?:[-_]\w+)?$/.exec(language.toLowerCase())?.[1];
  if (language !== undefined && !code) {
    throw new EngramError("usage", `--language: ${language} is not a language code.`, "Use one such as en, de or ja.");
  }
  return { workspace, model, language: code, speaker: speaker && oneLine(speaker), date: day?.iso };
}
