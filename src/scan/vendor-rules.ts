import { matchesOf, type Span } from "./spans.ts";
import { isSampleToken } from "./values.ts";

// Only a pattern's last part may be unbounded: that part cannot fail once it is long enough, so no text is read twice.
const VENDOR_RULES: [rule: string, token: RegExp][] = [
  ["age", /AGE-SECRET-KEY-1[A-Z\d]{58,}/],
  ["airtable", /pat[A-Za-z\d]{14}\.[a-f\d]{64,}/],
  ["alibaba", /LTAI[A-Za-z\d]{16,}/],
  ["anthropic", /sk-ant-[a-z]{3,8}\d\d-[\w-]{32,}/],
  ["atlassian", /AT(?:ATT3|CTT3|BB)[\w=-]{28,}/],
  ["azure", /[\w~.-]{3}\dQ~[\w~.-]{31,}/],
  ["buildkite", /bk(?:ua|ct)_[A-Za-z\d]{40,}/],
  ["digitalocean", /do[opr]_v1_[a-f\d]{64,}/],
  ["discord", /https:\/\/discord(?:app)?\.com\/api\/webhooks\/\d{15,22}\/[\w-]{40,}/],
  ["discord", /[MNO][\w-]{23,27}\.[\w-]{6}\.[\w-]{27,}/],
  ["doppler", /dp\.(?:pt|st|sa|ct)\.(?:[\w-]{1,35}\.)?[A-Za-z\d]{40,}/],
  ["gitlab", /gl(?:rt|dt|ptt|cbt|oas|agent)-[\w-]{20,}/],
  ["google", /AIza[\w-]{35,}|GOCSPX-[\w-]{28,}|ya29\.[\w.-]{40,}|1\/\/0[\w-]{40,}/],
  ["jwt", /eyJ[\w-]{10,1000}\.eyJ[\w-]{10,}(?:\.[\w-]*)?/],
  ["mailchimp", /[a-f\d]{32}-us\d\d?\b/],
  ["mailgun", /key-[a-f\d]{32}\b/],
  ["new-relic", /NR(?:AK|II|AA)-[\w-]{27,}/],
  ["openai", /sk-(?:proj|svcacct|admin)-[\w-]{32,}/],
  ["openrouter", /sk-or-v1-[a-f\d]{64,}/],
  ["planetscale", /pscale_(?:tkn|pw|oauth)_[\w-]{32,}/],
  ["postman", /PMAK-[a-f\d]{24}-[a-f\d]{34,}/],
  ["pulumi", /pul-[a-f\d]{40,}/],
  ["pypi", /pypi-Ag[\w-]{50,}/],
  ["rubygems", /rubygems_[a-f\d]{48,}/],
  ["sendgrid", /SG\.[\w-]{22}\.[\w-]{43,}/],
  ["sentry", /sntry[su]_[\w+/=]{40,}/],
  ["sk-prefixed", /sk[-_][A-Za-z\d]{32,}/],
  ["slack", /https:\/\/hooks\.slack\.com\/(?:workflows|triggers)\/[\w/]{30,}/],
  ["sonar", /sq[apu]_[a-f\d]{40,}/],
  ["square", /sq0(?:atp|csp)-[\w-]{22,}/],
  ["stripe", /[sr]k_(?:live|test)_[A-Za-z\d]{16,}|whsec_[A-Za-z\d+/=]{24,}/],
  ["supabase", /sbp_[a-f\d]{40,}|sb_secret_[\w-]{24,}/],
  ["tailscale", /tskey-[a-z]{3,8}-[\w-]{24,}/],
  ["teams", /https:\/\/[\w-]{1,63}\.webhook\.office\.com\/webhookb2\/[\w@/-]{60,}/],
  ["telegram", /(?:bot)?\d{8,10}:AA[\w-]{33,}/],
  ["terraform", /[A-Za-z\d]{14}\.atlasv1\.[\w=-]{60,}/],
  ["twilio", /SK[a-f\d]{32}\b/],
];

// One pass for the whole table; the group that took part names the row.
const ANY_TOKEN = new RegExp(
  String.raw`(?:(?<![A-Za-z\d])|(?<=\\n))(?:${VENDOR_RULES.map(([, token]) => `(${token.source})`).join("|")})`,
  "g",
);
const LONG_WORD = /[\w+/=.~-]{23}/;

/** Tokens with a vendor's own shape that secretlint's preset misses. */
export function findVendorTokens(text: string): Span[] {
  if (!LONG_WORD.test(text)) return [];
  return matchesOf(ANY_TOKEN, text).flatMap((match) => {
    const row = VENDOR_RULES.find((_, index) => match[index + 1] !== undefined);
    if (!row || isSampleToken(match[0])) return [];
    return { rule: row[0], start: match.index, end: match.index + match[0].length };
  });
}
