import { matchesOf, type Span, textBefore } from "./spans.ts";

// Ranges are spelled out because a Unicode property class takes longer to compile than this module may take to load.
const INVISIBLE_RUN =
  /(?:[\u00AD\u061C\u115F\u1160\u180E\u200B-\u200F\u202A-\u202E\u2060-\u206F\u3164\uFEFF\uFFA0\uFFF9-\uFFFB]|[\u034F\uFE00-\uFE0F]|\uDB40[\uDC00-\uDDEF])+/g;

const JOINING_SCRIPT = /[\u0600-\u0DFF\u0F00-\u109F\u1780-\u18AF\uFB50-\uFDFF\uFE70-\uFEFC]/;
const UNSPACED_SCRIPT = /[\u0E00-\u109F\u1780-\u17FF]/;
const RIGHT_TO_LEFT = /[\u05D0-\u05F2\u0620-\u08FF\uFB1D-\uFDFF\uFE70-\uFEFC]/;
const EMOJI = /[\u2190-\u2BFF\u{1F000}-\u{1FAFF}]/u;
const IDEOGRAPH = /[\u3400-\u9FFF\uF900-\uFAFF\u{20000}-\u{3FFFF}]/u;
const FLAG_TAGS = /^\u{E0067}\u{E0062}[\u{E0061}-\u{E007A}]{3}\u{E007F}$/u;

interface Surroundings {
  previous: string;
  next: string;
  nearby: string;
}

/** Runs that writing systems and emoji need, and where they need them. */
const HONEST_USES: [run: RegExp, fits: (around: Surroundings) => boolean][] = [
  [/^[\uFE0E\uFE0F]{1,2}$/, () => true],
  [/^\uFE0F?\u200D$/, ({ previous, next }) => EMOJI.test(previous) && EMOJI.test(next)],
  [FLAG_TAGS, ({ previous }) => previous === "\u{1F3F4}"],
  [/^[\u200C\u200D]{1,2}$/, ({ previous, next }) => JOINING_SCRIPT.test(previous + next)],
  [/^\u200B$/, ({ previous, next }) => UNSPACED_SCRIPT.test(previous + next)],
  [/^[\uFE00-\uFE0D]$/, ({ previous }) => previous > "\u007F"],
  [/^[\u{E0100}-\u{E01EF}]$/u, ({ previous }) => IDEOGRAPH.test(previous)],
  [/^[\u061C\u200E\u200F\u202A-\u202C\u2066-\u2069]{1,2}$/, ({ nearby }) => RIGHT_TO_LEFT.test(nearby)],
];

/** Runs of characters that a reviewer cannot see but a model reads. */
export function findInvisible(text: string): Span[] {
  const spans: Span[] = [];
  for (const { 0: run, index } of matchesOf(INVISIBLE_RUN, text)) {
    const start = index === 0 && run.startsWith("\uFEFF") ? 1 : index;
    const end = index + run.length;
    if (start < end && !isHonest(text, start, end)) spans.push({ rule: ruleFor(run), start, end });
  }
  return spans;
}

function isHonest(text: string, start: number, end: number): boolean {
  const run = text.slice(start, end);
  const around = {
    previous: [...textBefore(text, start, 2)].at(-1) ?? "",
    next: [...text.slice(end, end + 2)][0] ?? "",
    nearby: textBefore(text, start, 40) + text.slice(end, end + 40),
  };
  return HONEST_USES.some(([shape, fits]) => shape.test(run) && fits(around));
}

function ruleFor(run: string): string {
  if (/[\u{E0000}-\u{E007F}]/u.test(run)) return "unicode-tags";
  return /[\u061C\u200E\u200F\u202A-\u202E\u2066-\u2069]/.test(run) ? "bidi-control" : "invisible-character";
}
