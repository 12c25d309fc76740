import { parseText, type VTTCue } from "media-captions";
import type { RecordingOptions } from "../../models/speech.ts";
import { toLf } from "../../text/lines.ts";
import { oneLine } from "../../text/printable.ts";
import type { Content } from "../content.ts";
import { passageProposals } from "../markdown/document.ts";
import { clockTime, describeLocator, type Findings, type Locator } from "../proposal.ts";
import { unreadable } from "../refusals.ts";

/** Sections follow the clock, so that correcting one cue does not move the others. */
const SECTION_SECONDS = 300;
const BATCH_CUES = 500;
const LONGEST_OVERRUN = 30;
const VOICE = /<v(?:\.[\w.-]+)? ([^<>]+)>/;
const NAMED = /^(\p{Lu}[\p{L}.'-]*(?: [\p{Lu}\d][\p{L}.'-]*){0,3}): /u;
const MARKUP = /<\/?(?:[vcibu]|font|lang|ruby|rt)(?:[ .][^<>]*)?>|<[\d:.]+>|\{\\an\d\}/g;
const ENTITIES: Record<string, string> = { amp: "&", lt: "<", gt: ">", nbsp: " ", quot: '"', lrm: "", rlm: "" };

interface Speech {
  speaker: string;
  text: string;
  from: number;
  to: number;
}

/** WebVTT and SubRip, as paragraphs that each name their time and speaker. */
export async function read(
  content: Content,
  { speaker: unnamed = "", date }: RecordingOptions = {},
): Promise<Findings> {
  // Automatic captions open a cue with a line of one space, which must not end it.
  const text = toLf(content.text())
    .replace(/(-->.{0,200}\n) \n/g, "$1")
    .replace(/(?<![ \t])[ \t]+$/gm, "")
    .trim();
  const cues = await cuesOf(text);
  const written = text.match(/^[\d:.,]+ *-->/gm)?.length ?? 0;
  if (cues.length < written || (written === 0 && !text.startsWith("WEBVTT"))) {
    const cause = written === 0 ? "it holds no timed cues" : `only ${cues.length} of its ${written} cues can be read`;
    throw unreadable(content.source.name, cause, "Check the times, and the WEBVTT line of a .vtt file.");
  }
  // Automatic captions time each word, and show each line again above the next.
  const isRolling = /<\d[\d:.]+><c>/.test(text);
  const sections = new Map<number, Speech[]>();
  let section: Speech[] = [];
  let lastLine = "";
  for (const cue of cues) {
    for (const raw of cue.text.split("\n")) {
      const line = oneLine(raw.replace(MARKUP, "").replace(/&(\w+);/g, (whole, name) => ENTITIES[name] ?? whole));
      if (!line || (isRolling && line === lastLine)) continue;
      lastLine = line;
      const last = section.at(-1);
      const voice = VOICE.exec(raw)?.[1];
      const [label = "", named] = (!voice && NAMED.exec(line)) || [];
      const speaker = voice ?? named ?? last?.speaker ?? unnamed;
      const window = Math.floor(cue.startTime / SECTION_SECONDS);
      const midSentence = last?.speaker === speaker && /[^.!?。]$/.test(last.text.slice(-1));
      if (!sections.has(window) && !(midSentence && cue.startTime % SECTION_SECONDS < LONGEST_OVERRUN)) {
        section = [];
        sections.set(window, section);
      }
      const words = line.slice(label.length);
      if (section.length > 0 && last?.speaker === speaker)
        Object.assign(last, { text: `${last.text} ${words}`, to: cue.endTime });
      else section.push({ speaker, text: words, from: cue.startTime, to: cue.endTime });
    }
  }
  const title = content.stem.replace(/_/g, " ") || "Recording";
  const passages = [...sections].map(([window, speeches]) => {
    const locator: Locator = { unit: "time", from: speeches[0]?.from ?? 0, to: speeches.at(-1)?.to ?? 0 };
    const lines = speeches.map(
      ({ speaker, text, from }) => `[${clockTime(from)}] ${speaker && `**${speaker}:** `}${text}`,
    );
    const timed = sections.size > 1 ? `${title} (${describeLocator(locator)})` : title;
    return { key: `time ${window}`, text: lines.join("\n\n"), title: timed, locator };
  });
  return { proposals: passageProposals(passages, { title, type: "note", tags: [], created: date }) };
}

/** In batches, because the library's time grows with the square of the lines that it is given. */
async function cuesOf(text: string): Promise<VTTCue[]> {
  const [type, header] = text.startsWith("WEBVTT") ? (["vtt", "WEBVTT\n\n"] as const) : (["srt", ""] as const);
  const blocks = text.split(/\n{2,}/);
  const cues: VTTCue[] = [];
  for (let at = 0; at < blocks.length; at += BATCH_CUES) {
    const batch = blocks.slice(at, at + BATCH_CUES).join("\n\n");
    cues.push(...(await parseText(`${at > 0 ? header : ""}${batch}\n\n`, { type })).cues);
  }
  return cues;
}
