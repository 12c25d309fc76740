import { posix } from "node:path";
import { EngramError } from "../../errors.ts";
import { transcribe } from "../../models/speech.ts";
import { NotAvailable, SpeechProblem } from "../../models/speech-problem.ts";
import { oneLine } from "../../text/printable.ts";
import type { Content } from "../content.ts";
import type { Listening } from "../listening.ts";
import type { Findings } from "../proposal.ts";
import { unreadable } from "../refusals.ts";
import { clip } from "../titles.ts";
import { read as readCaptions } from "./captions.ts";

/** Audio and video, as the captions of what is said in them. */
export async function read(content: Content, listening?: Listening): Promise<Findings> {
  const { source } = content;
  if (source.kind !== "file")
    throw unreadable(source.name, "a recording must be a file", "Save it, and name the file.");
  try {
    if (!listening || listening.workspace.agent) {
      throw new NotAvailable(
        "refused",
        "only a person can start a transcription",
        "Ask the user to run `engram ingest` on it.",
      );
    }
    const label = `Transcribing ${clip(oneLine(posix.basename(content.path)), 16)}`;
    const recording = { label, path: source.path, hash: content.byteHash() };
    const { text, damage, speaker, date } = await transcribe(listening.workspace, recording, listening);
    const { proposals } = await readCaptions({ ...content, text: () => text }, { speaker, date });
    const warnings = damage ? [`Part of it may be missing: ffmpeg said "${damage}".`] : [];
    return { proposals, warnings, skipped: "no speech was heard in it" };
  } catch (cause) {
    if (!(cause instanceof SpeechProblem)) throw cause;
    throw new EngramError(cause.code, `${source.name} cannot be ingested: ${cause.message}.`, cause.hint, { cause });
  }
}
