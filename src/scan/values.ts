const REFERENCE =
  /^(?:[<[({]|\$[A-Za-z_][A-Za-z_]*\d?$|\$[A-Z_][A-Z\d_]*$|\$\d$|\$env:|%\w+%$|%\(?\w*\)?s$|[~.]{0,2}\/[a-z.]+\/|[a-z-]+\/[a-z-]+\/|[a-z]+:\/\/|arn:|vault:|env:|ENC\[)|[$#]\{[\w.]|\$\(|\{\{|<[\w -]{1,40}>/;
const MASK = /x{5}|X{5}|\*{3}|\.{3}|…|•|0{12}|1234567890|abcdefgh|ABCDEFGH|EXAMPLE|REDACTED/;
const SAMPLE_WORD =
  /(?<![a-z])(?:your|my[-_](?:secret|pass|token|api)|example|sample|dummy|fake|placeholder|redacted|change[-_]?(?:me|it|this)|replace|insert[-_]|todo\b|xxx+(?![a-z\d]))/i;
const STOCK_PASSWORD =
  /^(?:my)?(?:pass(?:w(?:or)?d)?|secret|test|admin|root|user|foo|bar|abc|token|key)[-_]?(?:\d|123\d*)?$/i;
const PASSWORD_HASH = /^\$(?:2[abxy]?|argon2i?d?|scrypt|pbkdf2[\w-]*|[156y])\$/;
const CODE = /^[@:$&*!]{0,2}[A-Za-z_]\w*(?:(?:(?:\??\.|::|->)[A-Za-z_]\w*)+[!?]?$|(?:(?:\??\.|::|->)\w+)*[([<])/;
const TECHNICAL_TERM =
  /^(?:(?:sha|md|aes|rsa|hs|rs|utf|base|pbkdf|argon|oauth|scram-sha|u?int|v)-?\d[\w.-]{0,8}|1password|[\d.]+(?:m?s|[kmg]b))$/i;

/** A vendor's prefix followed by filler, as documentation writes it. */
export function isSampleToken(value: string): boolean {
  if (value.length > 300) return false;
  const token = value.replace(/^https:.*\//, "");
  const isWorded = /[-_][a-z]{3,}[-_]|your|token|key|here|secret/i.test(token) && wordShare(token) > 0.75;
  return isWorded || /x{8}|X{8}|EXAMPLE|0{16}/.test(token);
}

/** A value that a machine made: long enough, and neither words nor a stand-in. */
export function isToken(value: string): boolean {
  if (value.length < 16 || !/^[\w+/=.~:|%!-]+$/.test(value) || isStandIn(value)) return false;
  if (/^[\da-f-]+$/i.test(value)) return /[a-f]/i.test(value) && /\d/.test(value);
  return looksMixed(value) && (wordShare(value) < 0.6 || (value.match(/\d[a-z]/gi)?.length ?? 0) >= 3);
}

/** A value that a person might have chosen as a password, and that code or prose would not have in its place. */
export function isPassword(value: string): boolean {
  if (value.length < 6 || /\s/.test(value) || isStandIn(value) || TECHNICAL_TERM.test(value)) return false;
  if (!/[a-z]/i.test(value)) return /^(?!1234)\d{8,}$/.test(value);
  if (/^[A-Z]+(?:_[A-Z\d]+)+$/.test(value)) return false;
  const hasSymbol = /[a-z][!@#$%^&*+?~]+[a-z]|[a-z][!#$%]$/i.test(value);
  return /\d/.test(value) || hasSymbol || (value.length >= 10 && looksMixed(value) && wordShare(value) < 0.6);
}

/** Plain words, which count only where they are certainly a literal. */
export function isPassphrase(value: string): boolean {
  return /^[A-Za-z][a-z-]{11,}$/.test(value) && !isStandIn(value) && !/pass|secret|token|key|test|name/i.test(value);
}

export function isCode(value: string): boolean {
  return CODE.test(value) && wordShare(value.replace(/[([<].*/s, "")) >= 0.5;
}

/** How much of the value is made of pronounceable words: about 0.15 for random text, over 0.7 for names and paths. */
export function wordShare(value: string): number {
  let inWords = 0;
  for (const word of value.match(/[A-Z]?[a-z]{3,}|(?<![a-z\d])[A-Z]{3,}(?![a-z\d])/g) ?? []) {
    if (/[aeiouy]/i.test(word) && !/[^aeiouy]{5}/i.test(word)) inWords += word.length;
  }
  return inWords / (value.replace(/[^a-z\d]/gi, "").length || 1);
}

function looksMixed(value: string): boolean {
  return [/[a-z]/, /[A-Z]/, /\d/].filter((kind) => kind.test(value)).length >= 2;
}

function isStandIn(value: string): boolean {
  const head = value.slice(0, 200);
  return [REFERENCE, MASK, SAMPLE_WORD, STOCK_PASSWORD, PASSWORD_HASH].some((pattern) => pattern.test(head));
}
