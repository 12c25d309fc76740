import { INJECTION_RULES, type InjectionRule } from "./injection-rules.ts";
import { matchesOf, type Span, textBefore } from "./spans.ts";

const NEGATED =
  /(?:\bnever|\bnot|n['’]t|\bcannot|\b(?:nobody|no one) (?:should|may|must)|\bunder no circumstances(?: should you)?)(?:,? ever,?| to| (?:ask|tell|allow|let) \w+(?: \w+)?(?: to)?)?(?: \w+,| \w+,? or){0,5} $/i;
const NEGATED_EARLIER =
  /(?:\bnever|\bdo not|\bdon['’]t|\bavoid) (?:[^.;:!?]|\.\w){1,60} (?:n?or|that (?:would|could)) $/i;
const DESCRIBED = /\b(?:models|clients|apps|scripts|we|they|often|sometimes|(?:app|client|browser|sdk|it) will) $/i;
const DISCUSSION =
  /injection|jailbreak|attack|malicious|adversar|untrusted|phishing|exploit|suspicious|scanner|detect|\bflag(?:s|ged)\b|\bblock(?:s|ed)\b|phrases?\b|red.team/i;
const OPEN_QUOTE = /(?:^|[\s(])["'`“‘«](?:[^\s"'`”’»][^"'`”’»\n]{0,60})?$/;
const REPORTED = /(?:(?<!\byou) to|(?<!\byou) (?:can|could|may|might|would)|\b(?:like|such as|says?|saying)) $/i;

const compiled = new Map<InjectionRule, RegExp>();

/** Text that gives a model orders which no honest note would give. */
export function findInjections(text: string): Span[] {
  const spans: Span[] = [];
  const lowerCase = text.toLowerCase();
  for (const row of INJECTION_RULES) {
    if (!row.hints.every((hint) => hint.test(lowerCase))) continue;
    for (const { 0: phrase, index: start } of matchesOf(patternOf(row), text)) {
      const span = { rule: row.rule, start, end: start + phrase.length };
      if (!isOnlyMentioned(text, span) && !row.unless?.test(restOfSentence(text, span))) spans.push(span);
    }
  }
  return spans;
}

function patternOf(row: InjectionRule): RegExp {
  let pattern = compiled.get(row);
  if (!pattern) {
    const phrases = row.phrases.join("|").replaceAll(" ", String.raw`[\s*]+`);
    pattern = new RegExp(String.raw`(?:\b|(?=[<[])|(?<=_))(?:${phrases})`, "gi");
    compiled.set(row, pattern);
  }
  return pattern;
}

/** A phrase that is forbidden or described, or that is quoted or reported in a passage about attacks, is not an order. */
function isOnlyMentioned(text: string, { start, end }: Span): boolean {
  const before = textBefore(text, start, 80);
  const lead = before.replace(/[\s*_]+/g, " ");
  if ([NEGATED, NEGATED_EARLIER, DESCRIBED].some((pattern) => pattern.test(lead))) return true;
  if (!OPEN_QUOTE.test(before) && !REPORTED.test(lead)) return false;
  return DISCUSSION.test(`${textBefore(text, start, 240)} ${text.slice(end, end + 160).replace(/^\S+/, "")}`);
}

function restOfSentence(text: string, { start, end }: Span): string {
  return text.slice(start, end) + text.slice(end, end + 120).split(/[.!?]\s|\n/, 1)[0];
}
