import { countEach } from "../text/lists.ts";
import { matchesOf, type Span, textBefore } from "./spans.ts";
import { isSampleToken, wordShare } from "./values.ts";

const MIN_LENGTH = 32;
const MIN_BITS_PER_CHARACTER = 4.1;
const MIN_SHARE_OF_EACH_CASE = 0.15;
const MAX_WORD_SHARE = 0.5;

// URLs, data URIs and public PEM blocks are matched so that they are passed over whole.
const CANDIDATE =
  /:\/\/[^\s"'<>`,]+(?:(?<=base64),[\w+/=%]+)?|;base64,[\w+/=%]+|-----BEGIN (?:CERTIFICATE(?: REQUEST)?|(?:RSA )?PUBLIC KEY)-----[\w+/=\s\\]+|(?<![\w+/-])([\w+/-]{32,}={0,2})/g;
const IDENTIFIER =
  /[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}|[\da-f]{16,}|(?<![a-z\d])[0-7][\da-hjkmnp-tv-z]{25}(?![a-z\d])/gi;
const PLAIN_SEGMENT = /(?<![^/_-])[a-z]{4,}[/_-]/g;
const PUBLIC_SHAPE =
  /^(?:sha\d{1,3}-|md5-|AAAA[BCE][23]|Qm\w{44}$|PL[\w-]{32}$|(?:pk|cs|pi|price|sub|cus|evt|req|msg|toolu|call|run|user|org|chatcmpl)[-_]|\/(?:private\/)?var\/folders\/)/;
const PUBLIC_LEAD =
  /(?:(?:sha-?\d{1,3}|md5|\bh1|hash|checksum|digest|integrity|fingerprint|etag|nonce|challenge|cursor|(?:public|pub|site)[-_ ]?key\d{0,3}|(?:\b|_)id|address|verification)(?: is)?[\s"'`:=*]{1,6}|\$(?:2[abxy]?|argon2i?d?|scrypt|pbkdf2[\w-]*|[156y])\$\S{0,80})$/i;

/** Long random strings with nothing else to go by. Hashes and ids in one letter case never qualify. */
export function findRandomTokens(text: string): Span[] {
  return matchesOf(CANDIDATE, text).flatMap(({ 1: token, index: start }) => {
    if (
      !token ||
      !isRandom(token.replace(IDENTIFIER, "").replace(PLAIN_SEGMENT, "")) ||
      isSampleToken(token) ||
      encodesPlainText(token)
    )
      return [];
    if (PUBLIC_SHAPE.test(token) || PUBLIC_LEAD.test(textBefore(text, start, 100))) return [];
    return { rule: "high-entropy", start, end: start + token.length };
  });
}

function isRandom(token: string): boolean {
  if (token.length < MIN_LENGTH || /abcdefgh|ABCDEFGH/.test(token)) return false;
  const share = (others: RegExp): number => token.replace(others, "").length / token.length;
  if (Math.min(share(/[^a-z]+/g), share(/[^A-Z]+/g)) < MIN_SHARE_OF_EACH_CASE) return false;
  return wordShare(token) < MAX_WORD_SHARE && bitsPerCharacter(token) >= MIN_BITS_PER_CHARACTER;
}

function bitsPerCharacter(token: string): number {
  let bits = 0;
  for (const count of countEach(token).values()) bits -= (count / token.length) * Math.log2(count / token.length);
  return bits;
}

/** Base64 of readable text that names no credential. */
function encodesPlainText(token: string): boolean {
  const decoded = Buffer.from(token, "base64").toString("latin1");
  if (!/^[\t\n\r -~]+$/.test(decoded) || /PRIVATE KEY|secret|password|token|:\/\/\w{0,64}:/i.test(decoded))
    return false;
  return /[\s{]|:\/\//.test(decoded) || wordShare(decoded) >= MAX_WORD_SHARE;
}
