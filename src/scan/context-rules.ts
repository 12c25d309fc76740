import { matchesOf, type Span } from "./spans.ts";
import { isCode, isPassphrase, isPassword, isToken } from "./values.ts";

interface ContextRule {
  /** It must not end in a credential's name, or `rule:fingerprint` would read as an assignment. */
  rule: string;
  /** What leads up to the value. */
  lead: RegExp;
  /** Sticky. Without it, the value is a quoted string or a word. */
  value?: RegExp;
  isSecret: (value: string, isLiteral: boolean) => boolean;
}

const PASSWORD = `(?:pass(?:word|wd|phrase)|[_.]pass|(?<![a-z-]|[a-z] )pass|(?<![a-z])pwd?|(?:require|store|key)pass|secret)`;
const TOKEN = `(?:token|credentials?|(?<![a-z])(?:auth|pat|sig)|key[-_](?:base|data)|(?:api|app|access|account|auth|admin|client|secret|private|master|signing|encryption|license|subscription|service|application|deploy|role|write)[-_ ]?key)`;
const SUFFIX = "(?:[-_](?:prod|production|staging|dev|live|old|new|value|\\d))?";
const ASSIGNED = String.raw`${SUFFIX}(?:(?:\\?["'\`*\]]){0,2}[ \t]{0,40}(?::=|=>|[:=：])\*{0,2}[ \t]{0,40}|>(?=[^<\s]{1,200}</)|"?\s{1,40}value[:=] ?)`;
const STATED = String.raw`[\`*]{0,2}(?:(?: (?:for|of|on|to|in)(?: [\w.@'-]{1,40}){1,4}?)?(?: (?:is|was)(?: now| set to)?:?|:| \|| to)\s{1,9}| )`;

const lead = (source: string): RegExp => new RegExp(source, "gi");
const isAssignedPassword = (value: string, isLiteral: boolean): boolean =>
  isLiteral ? isPassword(value) || isPassphrase(value) : isPassword(value) && !isCode(value);
const isAssignedToken = (value: string): boolean => isToken(value) && !isCode(value);
const isStatedToken = (value: string): boolean => value.length >= 20 && isAssignedToken(value);
const isStatedPassword = (value: string): boolean =>
  value.length >= 7 &&
  /\d/.test(value) &&
  !/^[\da-z]+(?:[-./][\da-z]+)+$|=./.test(value) &&
  isAssignedPassword(value, false);

const CONTEXT_RULES: ContextRule[] = [
  {
    rule: "url-login",
    lead: /:\/\/[^\s:/@]{0,256}:/g,
    value: /[^\s/]{1,256}(?=@[\w[$<{])/y,
    isSecret: (value) => isAssignedPassword(value, true),
  },
  { rule: "url-login", lead: /:\/\//g, value: /[\w-]{20,256}(?=:?@)(?!@\S{0,40}sentry)/y, isSecret: isToken },
  {
    rule: "http-header",
    lead: /\bbearer\s{1,9}|authorization["']?\s?[:=,]\s?["']?(?:[a-z-]{3,12} )?/gi,
    value: /[\w+/=.~|:-]{0,8192}[\w+/=-]/y,
    isSecret: isAssignedToken,
  },
  { rule: "http-header", lead: /\bBasic /g, value: /[A-Za-z\d+/]{8,}={0,2}/y, isSecret: isBasicLogin },
  {
    rule: "http-header",
    lead: /(?:session(?:_?id)?|sessid|\bsid)=/gi,
    value: /[\w+/=.%-]+/y,
    isSecret: (value) => isAssignedToken(value) && !/^[\da-f]{8}-/.test(value),
  },
  {
    rule: "command-login",
    lead: /\b(?:mysql\w{0,5}|mariadb)\b[^\n]{0,120}? -p|\b(?:sshpass|docker login|mongosh)\b[^\n]{0,120}? -p ?|\bredis-cli\b[^\n]{0,120}? -a |\bcurl\b[^\n]{0,200}? (?:-u|--user) ?["']?[^\s:]{1,100}:|--pass(?:word|phrase)? /g,
    isSecret: (value) => isAssignedPassword(value, false),
  },
  { rule: "sql-login", lead: /\b(?:identified (?:with \w{1,40} )?by|password) (?=')/gi, isSecret: isAssignedPassword },
  { rule: "assignment", lead: lead(PASSWORD + ASSIGNED), isSecret: isAssignedPassword },
  { rule: "assignment", lead: lead(TOKEN + ASSIGNED), isSecret: isAssignedToken },
  {
    rule: "assignment",
    lead: /_KEY(?<!(?:PUBLIC|PUBLISHABLE|SITE|CACHE|GPG|IDEMPOTENCY)_KEY) ?[=:] ?|[?&]key=/g,
    isSecret: isAssignedToken,
  },
  { rule: "stated-value", lead: lead(`pass(?:word|phrase)${STATED}`), isSecret: isStatedPassword },
  { rule: "stated-value", lead: lead(`(?:secret|${TOKEN})${STATED}`), isSecret: isStatedToken },
];

const QUOTED = /\\?(["'`])((?:(?!\1)[^\r\n]){1,4096}?)\\?\1/y;
const WORD = /(?:[^\s"'`&;,<\\]|[&;,<](?![\s/"'`]|[\w .-]{1,40}[=:]|$))+/y;
const CREDENTIAL_NAME =
  /pass|pw|secret|token|key|auth|cred|bearer|basic|sess|sid=|sig=|pat\b|identified|@|mysql|maria|login|mongosh|redis-cli|curl/i;

/** Values with no shape of their own, which the text around them shows to be credentials. */
export function findContextSecrets(text: string): Span[] {
  if (!CREDENTIAL_NAME.test(text)) return [];
  const spans: Span[] = [];
  for (const row of CONTEXT_RULES) {
    let readUpTo = 0;
    for (const { 0: leading, index } of matchesOf(row.lead, text)) {
      // Leads inside a value that was already read are skipped, or a long line of them would be read over and over.
      if (index + leading.length < readUpTo) continue;
      const found = valueAt(text, index + leading.length, row.value);
      if (!found) continue;
      const end = found.start + found.value.length;
      const isLiteral = found.isQuoted || /^(?!PWD)[A-Z_]+=$/.test(leading);
      if (row.isSecret(found.value, isLiteral)) spans.push({ rule: row.rule, start: found.start, end });
      if (!found.isQuoted) readUpTo = end;
    }
  }
  return spans;
}

function valueAt(
  text: string,
  start: number,
  shape: RegExp | undefined,
): { start: number; value: string; isQuoted: boolean } | undefined {
  const read = (pattern: RegExp): RegExpExecArray | null => {
    pattern.lastIndex = start;
    return pattern.exec(text);
  };
  const quoted = shape ? undefined : read(QUOTED)?.[2];
  if (quoted) return { start: text.indexOf(quoted, start), value: quoted, isQuoted: true };
  const word = read(shape ?? WORD)?.[0];
  return word ? { start, value: shape ? word : withoutPunctuation(word), isQuoted: false } : undefined;
}

function withoutPunctuation(word: string): string {
  return word.replace(/[([{]/.test(word) ? /[.:]$/ : /[.:)\]}]{1,3}$/, "");
}

function isBasicLogin(encoded: string): boolean {
  const password = /^[ -9;-~]+:([ -~]+)\n?$/.exec(Buffer.from(encoded, "base64").toString("latin1"))?.[1];
  return password !== undefined && isAssignedPassword(password, true);
}
