/** What one run of text without spaces, such as `src/lib/i18n.ts`, contributes to the index and to a query. */
export interface Words {
  /** Its words in order: src, lib, i18n, ts. */
  parts: string[];
  /** Other spellings that take no position: the whole path, `usememo` for `useMemo`, single Han characters. */
  extras: string[];
}

const LONGEST_WORD = 80;
const DELIMITERS = new Uint8Array(128).fill(1, 0, 33);
for (const mark of '"`(){}[]<>,;=|*!?^~%&$') DELIMITERS[mark.charCodeAt(0)] = 1;
const PLAIN = /^[A-Z]?[a-z]+[.:]?$/;
const NON_ASCII = /[\u0080-\uffff]/;
const ACCENTS = /[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0670\u0640]/g;
const JOINERS = /[\u00ad\u200c\u2060]|\u200d|[\ufe00-\ufe0f]/g;
// Thai, Lao, Myanmar, Khmer, kana, Han and Hangul: scripts whose words are not, or not only, split by spaces.
const UNSPACED =
  /([\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7af\u{20000}-\u{323af}]+)/u;

interface Alphabet {
  compound: RegExp;
  identifier: RegExp;
  hump: RegExp;
}

function alphabet(letter: string, lower: string, upper: string, flags: string): Alphabet {
  return {
    compound: new RegExp(`[${letter}]+(?:[-_./\\\\:@#]{1,3}[${letter}]+)*(?:\\+\\+|#)?`, flags),
    identifier: new RegExp(`[${letter}]+(?:[-_]{1,3}[${letter}]+)*`, flags),
    hump: new RegExp(`[-_]+|(?<=[${lower}0-9])(?=[${upper}])|(?<=[${upper}])(?=[${upper}][${lower}]{2})`, flags),
  };
}

const ASCII = alphabet("A-Za-z0-9", "a-z", "A-Z", "g");
// Unicode classes take milliseconds to compile, so text that needs none never builds them.
let unicode: Alphabet | undefined;

/** Whether a UTF-16 unit is white space, or punctuation that never joins two words. */
export function endsChunk(code: number): boolean {
  return code < 128 ? DELIMITERS[code] === 1 : code === 0xa0 || (code >= 0x3000 && code <= 0x3002) || code === 0xff0c;
}

export function splitChunks(text: string): string[] {
  const chunks: string[] = [];
  for (let start = 0, at = 0; at <= text.length; at++) {
    if (at < text.length && !endsChunk(text.charCodeAt(at))) continue;
    if (at > start) chunks.push(text.slice(start, at));
    start = at + 1;
  }
  return chunks;
}

/** Lower case without accents or width variants, so that Café, cafe and ｃａｆｅ compare equal. */
export function fold(text: string): string {
  if (!NON_ASCII.test(text)) return text.toLowerCase();
  const bare = text.normalize("NFKD").toLowerCase().replace(ACCENTS, "").normalize("NFC");
  return bare.replaceAll("ß", "ss").replaceAll("ς", "σ").replaceAll("ı", "i");
}

export function wordsOf(chunk: string): Words {
  return addChunk({ parts: [], extras: [] }, chunk);
}

export function wordsOfText(text: string): Words {
  return splitChunks(text).reduce(addChunk, { parts: [], extras: [] });
}

function addChunk(words: Words, chunk: string): Words {
  if (PLAIN.test(chunk)) {
    words.parts.push(chunk.replace(/[.:]$/, "").toLowerCase().slice(0, LONGEST_WORD));
    return words;
  }
  const text = chunk.replace(/['\u2019]s\b/gi, "").replace(/(?<=\w)['\u2019](?=(?:t|re|ve|ll|d|m)\b)/gi, "");
  if (!NON_ASCII.test(text)) {
    addSpaced(text, ASCII, words);
    return words;
  }
  unicode ??= alphabet("\\p{L}\\p{N}\\p{M}", "\\p{Ll}", "\\p{Lu}", "gu");
  for (const [position, run] of withoutMarkRuns(text.replace(JOINERS, ""))
    .normalize("NFKC")
    .split(UNSPACED)
    .entries()) {
    if (position % 2 === 1) addUnspaced(run, words);
    else addSpaced(run, NON_ASCII.test(run) ? unicode : ASCII, words);
  }
  return words;
}

/** Every positional word of a text, in order. */
export function allParts(text: string): string[] {
  return wordsOfText(text).parts;
}

export function isUnspaced(word: string): boolean {
  return NON_ASCII.test(word) && UNSPACED.test(word);
}

/** Normalising sorts each run of combining marks in quadratic time, and no script stacks more than thirty. */
function withoutMarkRuns(text: string): string {
  return text.length > LONGEST_WORD ? text.replace(/([\p{M}\uff9e\uff9f]{30})[\p{M}\uff9e\uff9f]+/gu, "$1") : text;
}

export function isHan(character: string): boolean {
  const code = character.codePointAt(0) ?? 0;
  return (code >= 0x3400 && code <= 0x9fff) || (code >= 0x20000 && code <= 0x323af);
}

function addSpaced(text: string, { compound, identifier, hump }: Alphabet, { parts, extras }: Words): void {
  const addExtra = (extra: string): void => {
    const word = extra.length <= LONGEST_WORD && fold(extra);
    if (word) extras.push(word);
  };
  const compounds = text.match(compound) ?? [];
  for (const whole of compounds) {
    const identifiers = whole.match(identifier) ?? [];
    for (const name of identifiers) {
      const pieces = name.split(hump);
      for (const piece of pieces) {
        const word = fold(piece).slice(0, LONGEST_WORD);
        if (word) parts.push(word);
      }
      // fooBar, foo_bar, foo-bar and foobar all meet in one spelling.
      if (pieces.length > 1) addExtra(pieces.join(""));
    }
    if (whole !== identifiers[0]) addExtra(whole.replaceAll("\\", "/"));
  }
  const flag = /^--?[A-Za-z][\w-]*/.exec(text)?.[0];
  if (flag) addExtra(flag);
}

function addUnspaced(run: string, { parts, extras }: Words): void {
  let previous = "";
  for (const character of run) {
    if (character === run) return void parts.push(run);
    if (previous) parts.push(previous + character);
    if (isHan(character)) extras.push(character);
    previous = character;
  }
}
