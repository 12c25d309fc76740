import { oneLine } from "../text/printable.ts";
import { type Sound, samplesOf } from "./speech-sound.ts";

const WINDOW_SECONDS = 30;
const EDGE_SECONDS = 2;
const LEAST_SECONDS = 0.2;
const QUIETEST_SPEECH = 0.001;

/** Hears one window. It gives words, between the seconds at which they begin and end; cut-off words have no end. */
export type Listener = (samples: Float32Array) => Promise<(number | string)[]>;

interface Cue {
  from: number;
  to: number;
  words: string;
}

/** Hears a sound of any length, one window at a time, and gives WebVTT. */
export async function listenThrough(sound: Sound, listen: Listener, onProgress: (seconds: number) => void) {
  const blocks = ["WEBVTT"];
  for (let at = 0; sound.seconds - at >= LEAST_SECONDS; ) {
    onProgress(at);
    const samples = samplesOf(sound, at, WINDOW_SECONDS);
    const length = Math.min(WINDOW_SECONDS, sound.seconds - at);
    const heard = samples.some((sample) => Math.abs(sample) > QUIETEST_SPEECH) ? await listen(samples) : [];
    const cues = cuesOf(heard, length);
    const step = stepAfter(cues.at(-1), length, at + length >= sound.seconds);
    for (const { from, to, words } of cues.filter((cue) => cue.from < step)) {
      const text = oneLine(words).replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
      blocks.push(`${stamp(at + from)} --> ${stamp(at + to)}\n${text}`);
    }
    at += step;
  }
  return `${blocks.join("\n\n")}\n`;
}

/** How much of a window is done with. */
function stepAfter(last: Cue | undefined, length: number, endsSound: boolean): number {
  if (!last) return length;
  // The model may stop early, and the window's edge may cut its last words. Either part is heard again.
  const step = last.to < length - EDGE_SECONDS ? last.to : endsSound ? length : last.from;
  return step < EDGE_SECONDS ? Math.max(last.to, Math.min(length, EDGE_SECONDS)) : step;
}

function cuesOf(heard: (number | string)[], length: number): Cue[] {
  return heard.flatMap((words, at) => {
    if (typeof words === "number") return [];
    const from = Number(heard[at - 1] ?? 0);
    return { from, to: Math.max(from + 0.01, Math.min(length, Number(heard[at + 1] ?? length))), words };
  });
}

function stamp(seconds: number): string {
  return new Date(Math.round(seconds * 1000)).toISOString().slice(11, 23);
}
