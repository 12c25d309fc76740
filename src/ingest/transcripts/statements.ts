import type { EntryType } from "../../entry/fields.ts";
import { nameHash } from "../../text/hash.ts";
import { toLf } from "../../text/lines.ts";
import type { Proposal } from "../proposal.ts";
import { leadOf } from "../titles.ts";
import { detached, type Turn, typedText } from "./turn.ts";

/** Of a longer message only the first paragraph is taken to be typed. */
const LONGEST_TYPED = 1200;
const LONGEST_SENTENCE = 500;
const FEWEST_WORDS = 3;

const FILLER = /^(?:[-*] |(?:ok(?:ay)?|also|and|but|so|oh|btw|please|thanks|great|one more thing)\b[,:]? ){0,4}/i;
const REMEMBER = /^(?:remember|don'?t forget|note for the future|for future reference)(?: this(?=:)| that\b)?[,:]? /i;
const HENCEFORTH = /^(?:from now on|from here on|going forward|in (?:the )?future|henceforth)[,:]? (?:please )?/i;
const NO = /^(?:no|nope|wrong|actually|that'?s (?:wrong|not right))[,.:!—-]+ /i;
const HABIT = /\b(?:always|never|whenever|every time|each time|before (?:every|each|any|\w+ing))\b/i;
const VERBS =
  "use|run|add|write|put|keep|commit|push|merge|rebase|squash|edit|touch|modify|change|delete|remove|call|import|check|ask|prefer|include|make|create|update|test|log|store|deploy|pin|name|return|throw|wrap|pass|mock|skip|format|start|install|hard-?code|force|disable|validate|reply|answer";
const RULE = new RegExp(
  String.raw`^(?:(?:we|you) (?:should |must )?)?(?:always|never|don'?t ever) (?:${VERBS})\b`,
  "i",
);
/** Other words may be names, such as pnpm, whose case matters. */
const ORDINARY_OPENING = new RegExp(`^(?:always|never|we|the|our|this|don't|let's|${VERBS}) `);
const CONVENTION =
  /\b(?:we (?:don'?t |do not |only |always |never )?(?:use|keep|put|deploy|write|call|name|support)|(?:this|our|the) (?:repo|repository|project|team|codebase) (?:uses|doesn'?t use|requires))\b/i;
const DECIDED =
  /^(?:(?:we|I)(?:'ve| have)? (?:decided|chose|agreed|settled on)|we(?:'re| are) (?:going|sticking) with|(?:let'?s|we'll) (?:go with|stick with|standardi[sz]e on|switch to|use)|decision:)/i;
const REASON = /\b(?:because|since|so that|due to)\b/i;
const PASSING =
  /\b(?:for now|this time|just once|today|tonight|tomorrow|right now|temporarily|maybe|might|(?:in|for|during) this (?:session|conversation|chat|task|pr|run|one|test|case))\b|\?\W*$/i;
const WRAPPED = /(?<=[^\n]{50}[^.!?:\n])\n(?=[a-z(])/g;
const EXPLAINS = /^(?:because|otherwise|it|they|the reason)\b/i;
/** Where pasted text begins: after a line that announces it, or at one that only a program would write. */
const ANNOUNCES = /:$|\b(?:pasted?|following|below|here(?:'s| is| are))\b/i;
const MACHINE_LINE =
  /^(?:\s{2,}\S|\t|[$#<{|[]|\d{2,4}[-/:]\d\d|[A-Z]{4,}\b[: ]|\w*(?:Error|Exception|error|warning|hint|remote)\b.*:|npm |https?:\S+$)/;

/** Each row gives the lasting part of a sentence, if it has one. */
const CUES: { type: EntryType; lasting(sentence: string): string | false }[] = [
  { type: "decision", lasting: (said) => DECIDED.test(said) && REASON.test(said) && said },
  { type: "preference", lasting: (said) => HENCEFORTH.test(said) && said.replace(HENCEFORTH, "") },
  { type: "preference", lasting: (said) => /\b(?:from now on|going forward)\W*$/i.test(said) && said },
  {
    type: "preference",
    lasting: (said) =>
      RULE.test(remembered(said) || said.replace(NO, "")) && (remembered(said) || said.replace(NO, "")),
  },
  {
    type: "preference",
    lasting: (said) => /^to /i.test(remembered(said)) && HABIT.test(said) && remembered(said).slice(3),
  },
  {
    type: "preference",
    lasting: (said) => /^I (?:always |generally )?prefer .+ (?:over|rather than|instead of) /i.test(said) && said,
  },
  {
    type: "fact",
    lasting: (said) =>
      !/^(?:to|when|how|what|why|where|if|me|the time|about)\b/i.test(remembered(said)) && remembered(said),
  },
  {
    type: "preference",
    lasting: (said) =>
      (NO.test(said) || /^(?:don'?t|do not|stop) /i.test(said)) && CONVENTION.test(said) && said.replace(NO, ""),
  },
];

/** What the user stated as lasting in this turn. The same words always give the same key. */
export function lastingStatements(turn: Turn): Proposal[] {
  if (turn.role !== "user") return [];
  const proposals = new Map<string, Proposal>();
  for (const paragraph of typedParagraphs(toLf(typedText(turn.text)))) {
    const sentences = paragraph
      .replaceAll("’", "'")
      .replaceAll("\u00a0", " ")
      .split(/(?<=[^\s.]{2}[.!?])(?<!\b(?:no|nope|wrong|vs|etc)[.!])\s+|\n/i);
    for (const [at, sentence] of sentences.entries()) {
      const said = sentence.trim().replace(FILLER, "");
      if (said.length > LONGEST_SENTENCE || PASSING.test(said) || said.endsWith(":")) continue;
      const cue = CUES.find(({ lasting }) => lasting(said));
      const lasting = cue?.lasting(said);
      if (!cue || !lasting || lasting.split(" ").length < FEWEST_WORDS) continue;
      const next = sentences[at + 1] ?? "";
      const stated = lasting.replace(ORDINARY_OPENING, (word) => word.charAt(0).toUpperCase() + word.slice(1));
      const body = detached(EXPLAINS.test(next) && !PASSING.test(next) ? `${stated} ${next}` : stated);
      const key = nameHash(lasting.toLowerCase().replace(/[.!]$/, ""));
      const time = Date.parse(turn.time ?? "");
      const created = Number.isNaN(time) ? undefined : new Date(time).toISOString();
      proposals.set(key, {
        key,
        fields: { title: leadOf(detached(stated)), body, type: cue.type, tags: [], created },
        links: [],
      });
    }
  }
  return [...proposals.values()];
}

function remembered(said: string): string {
  return REMEMBER.test(said) ? said.replace(REMEMBER, "") : "";
}

/** Leaves out code, quotations and whatever looks pasted. When in doubt it leaves out, since junk costs more. */
function typedParagraphs(text: string): string[] {
  const prose = text.replace(/(?:```|~~~)[\s\S]*?(?:```|~~~|$)/g, "```");
  const [opening = ""] = prose.slice(0, LONGEST_TYPED).split("\n\n", 1);
  const typed = prose.length <= LONGEST_TYPED ? prose : opening.length < LONGEST_TYPED ? opening : "";
  const lines = typed
    .replace(WRAPPED, " ")
    .replace(/"[^"]{60,}"|“[^”]{60,}”/g, (quote) => (/[.!?]\s/.test(quote) ? '"…"' : quote))
    .split("\n");
  const kept: string[] = [];
  let cue = "";
  for (const [at, line] of lines.entries()) {
    if (line.startsWith(">") || line.includes("```")) continue;
    if (MACHINE_LINE.test(line) && !/^(?:IMPORTANT|NEVER|ALWAYS|REMEMBER)\b/.test(line)) break;
    // "From now on:" holds for each item of the list below it.
    if (/^(?:remember|from now on|going forward)(?: this)?:$/i.test(line.trim().replace(FILLER, ""))) {
      cue = `${line.trim()} `;
      continue;
    }
    if (line && !/^[-*] /.test(line) && kept.length > 0 && !lines[at - 1]?.trim().endsWith(":")) cue = "";
    const inline = line.search(
      /\b(?:says|said|reads|prints|output|log|error|page|text|summari[sz]e(?: this)?|translate(?: this)?): /i,
    );
    kept.push(line && cue + (inline === -1 ? line : line.slice(0, inline)).replace(/^[-*] /, ""));
    const isFenced = lines
      .slice(at + 1, at + 3)
      .find(Boolean)
      ?.startsWith("```");
    if (inline !== -1 || (ANNOUNCES.test(line.trim()) && !isFenced)) break;
  }
  return kept.join("\n").split("\n\n");
}
