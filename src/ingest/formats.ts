import { INSTRUCTION_FILE } from "../entry/source-record.ts";
import type { Content } from "./content.ts";
import type { Listening } from "./listening.ts";
import type { Findings } from "./proposal.ts";

interface Format {
  name: string;
  /** Tested on the path. */
  path?: RegExp;
  /** Tested on the opening text. */
  opening?: (text: string) => boolean;
  /** The files whose opening is tested, besides sources that have no known ending. */
  among?: RegExp;
  mediaType?: RegExp;
  /** Never held in memory as a whole. */
  streamed?: true;
  load(): Promise<{ read(content: Content, listening?: Listening): Findings | Promise<Findings> }>;
}

const MARKDOWN = /\.(?:md|markdown|mdx)$/i;
const JSON_FILE = /\.(?:json|jsonl|ndjson)$/i;

export const DECISION_FILE =
  /(?:^|\/)(?:(?:adrs?|decisions|decision[-_]records|architecture[-_]decisions)\/(?:adr[-_]?)?|adr[-_]?)\d+[-_][^/]*\.md$/i;

function all(...patterns: RegExp[]): (text: string) => boolean {
  return (text) => patterns.every((pattern) => pattern.test(text));
}

/** The first row that matches wins. */
const FORMATS: readonly Format[] = [
  { name: "instructions", path: INSTRUCTION_FILE, load: () => import("./formats/instructions.ts") },
  {
    name: "claude-memory",
    path: /\/projects\/[^/]+\/memory\/.+\.md$/i,
    among: MARKDOWN,
    opening: all(/^---\s+name:/, /^[ \t]*type: *(?:user|feedback|project|reference)\b/m),
    load: () => import("./formats/claude-memory.ts"),
  },
  {
    name: "adr",
    path: DECISION_FILE,
    among: MARKDOWN,
    opening: all(/^#{2,3} +(?:Context|Status)\b/im, /^#{2,3} +(?:Decision(?: Outcome)?|Proposal)[ \t]*$/im),
    load: () => import("./formats/decision-record.ts"),
  },
  {
    name: "pdf",
    path: /\.pdf$/i,
    opening: all(/^%PDF-/),
    mediaType: /^application\/pdf/,
    load: () => import("./formats/pdf.ts"),
  },
  {
    name: "docx",
    path: /\.docx$/i,
    opening: all(/^PK/, /word\/|\[Content_Types\]/),
    mediaType: /wordprocessingml/,
    load: () => import("./formats/docx.ts"),
  },
  {
    name: "transcript",
    among: JSON_FILE,
    opening: all(
      /^\s*\{/,
      /"(?:sessionId|parentUuid|leafUuid)":|"type": ?"(?:session(?:_meta)?|file-history-snapshot)"|"message": ?\{"role":|"role": ?"user", ?"message":/,
    ),
    streamed: true,
    load: () => import("./formats/transcript.ts"),
  },
  {
    name: "slack",
    path: /slack export[^/]{0,255}\.zip$/i,
    among: /\.(?:json|zip)$/i,
    opening: (text) => all(/^PK/, /\.json/)(text) || all(/^\s*\[/, /"ts": ?"\d+\.\d+"/)(text),
    load: () => import("./formats/slack.ts"),
  },
  {
    name: "github",
    among: JSON_FILE,
    opening: all(/^\s*[[{]/, /"(?:number|comments|login|headRefName)":|"url": ?"[^"]*\/(?:issues|pull)\/\d/, /"body":/),
    load: () => import("./formats/github.ts"),
  },
  {
    name: "entries",
    among: JSON_FILE,
    opening: (text) => all(/^\s*[[{]/, /"title":/, /"(?:body|tags)":/)(text) || all(/^\s*\{/, /"nextOffset":/)(text),
    load: () => import("./formats/entries.ts"),
  },
  {
    name: "captions",
    path: /\.(?:vtt|srt)$/i,
    opening: all(/^\s*(?:WEBVTT|\d+\s+\d\d:\d\d:\d\d,\d+ --> )/),
    load: () => import("./formats/captions.ts"),
  },
  {
    name: "media",
    path: /\.(?:mp4|mov|mkv|webm|wav|mp3|m4a|flac|ogg|opus)$/i,
    mediaType: /^(?:audio|video)\//,
    streamed: true,
    load: () => import("./formats/media.ts"),
  },
  {
    name: "email",
    path: /\.eml$/i,
    opening: all(/^[\w-]+: /, /^From: /im, /^(?:MIME-Version|Message-ID): /im),
    mediaType: /^message\/rfc822/,
    load: () => import("./formats/email.ts"),
  },
  {
    name: "html",
    path: /\.x?html?$/i,
    opening: all(/^\s*<(?:!doctype html|html)/i),
    mediaType: /^(?:text\/html|application\/xhtml)/,
    load: () => import("./formats/html.ts"),
  },
  {
    name: "markdown",
    path: MARKDOWN,
    opening: all(/^---\s|^\s*#{1,6} /),
    mediaType: /^text\/markdown/,
    load: () => import("./formats/note.ts"),
  },
  { name: "text", path: /\.(?:txt|text)$/i, load: () => import("./formats/text.ts") },
];

export const FORMAT_NAMES = FORMATS.map(({ name }) => name);

export function hasKnownEnding(path: string): boolean {
  return FORMATS.some((format) => format.path?.test(path) || format.among?.test(path));
}

export function formatNamed(name: string): Format | undefined {
  return FORMATS.find((format) => format.name === name.toLowerCase());
}

/** Undefined for JSON or an archive of no known shape. Anything else is tried as text. */
export function recognise(path: string, opening: string, mediaType = ""): Format | undefined {
  const known = hasKnownEnding(path);
  return (
    // A forge shows README.md as a web page.
    FORMATS.find((format) => format.name !== "markdown" && format.mediaType?.test(mediaType)) ??
    FORMATS.find(
      (format) => format.path?.test(path) || ((!known || format.among?.test(path)) && format.opening?.(opening)),
    ) ??
    FORMATS.find((format) => format.mediaType?.test(mediaType)) ??
    formatNamed(/\.(?:jsonl|ndjson)$/i.test(path) ? "entries" : known || /^\s*\{\s*"/.test(opening) ? "" : "text")
  );
}
