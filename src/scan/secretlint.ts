import type { rules as presetRules } from "@secretlint/secretlint-rule-preset-recommend";
import type { Span } from "./spans.ts";
import { isPassword, isSampleToken } from "./values.ts";

type PresetRule = (typeof presetRules)[number];
type RuleContext = Parameters<PresetRule["create"]>[0];
type Source = Parameters<NonNullable<ReturnType<PresetRule["create"]>["file"]>>[0];

const URL_PASSWORD = /:\/\/[^\s:/]{1,256}:([^\s@/]{1,256})@/;

/**
 * For each of the preset's rules, something that all its matches contain. Most notes match no hint and never load
 * secretlint. `filter-comments` is absent so that no comment turns scanning off; `gcp` reads only .json and .p12 files.
 */
export const SECRETLINT_HINTS: Record<string, RegExp> = {
  "1password": /ops_ey/,
  anthropic: /sk-ant-/,
  aws: /A(?:3T|KIA|GPA|IDA|ROA|IPA|NPA|NVA|SIA)|(?:SECRET|[Ss]ecret)_?(?:ACCESS|[Aa]ccess)/,
  basicauth: URL_PASSWORD,
  "database-connection-string": URL_PASSWORD,
  databricks: /dapi[\dA-Fa-f]{8}/,
  docker: /dckr_pat_/,
  figma: /figd_/,
  github: /gh[pousr]_\w{36}|github_pat_/,
  gitlab: /glpat-/,
  grafana: /gl(?:c|sa)_/,
  groq: /gsk_/,
  "hashicorp-vault": /hv[sbr]\./,
  huggingface: /hf_[A-Za-z]{34}/,
  linear: /lin_api_/,
  notion: /ntn_/,
  npm: /npm_\w{36}/,
  openai: /T3BlbkFJ/,
  privatekey: /PRIVATE KEY/,
  sendgrid: /SG\./,
  shopify: /shp(?:pa|ca|at|ss)_/,
  slack: /xox[bpaor]-|xapp-|[Ss][Ll][Aa][Cc][Kk]\.[Cc][Oo][Mm]\//,
  vercel: /vc[piark]_/,
};

/** A stored `rule:fingerprint` must not read as a password being assigned, and one kind has one name. */
const RENAMED: Record<string, string> = { "1password": "1password-service", privatekey: "private-key-block" };

const ANY_HINT = new RegExp(
  Object.values(SECRETLINT_HINTS)
    .map((hint) => hint.source)
    .join("|"),
);

/**
 * Runs the rules through secretlint's rule interface. Its `lintSource` takes quadratic time, both in the number of
 * findings and, through a profiler that is always on, in the number of texts.
 */
export async function findWithSecretlint(text: string): Promise<Span[]> {
  if (!ANY_HINT.test(text)) return [];
  const { rules } = await import("@secretlint/secretlint-rule-preset-recommend");
  // The rules skip a token that follows a letter, as every token in Chinese or Japanese prose does.
  const content = text.replace(/[\u0080-\uFFFF]/g, " ");
  const spans: Span[] = [];
  for (const creator of rules) {
    const rule = creator.meta.id.replace("@secretlint/secretlint-rule-", "");
    if (!SECRETLINT_HINTS[rule]?.test(content)) continue;
    const context: RuleContext = {
      sharedOptions: {},
      createTranslator: () => (id, data) => ({ message: "", messageId: String(id), data }),
      ignore: () => {},
      report: ({ message, range }) => {
        // An account id is in every ARN, and is no credential.
        if (message.messageId === "AWSAccountID") return;
        const secret = secretIn(content, range, Object.values(message.data ?? {})[0]);
        if (secret) spans.push({ rule: RENAMED[rule] ?? rule, ...secret });
      },
    };
    const source = { content, filePath: "entry.md", ext: ".md" } as Source;
    await creator.create(context, { enableIDScanRule: true }).file?.(source);
  }
  return spans;
}

/** The AWS rule's range starts at the key's name and stops short of its end, so the reported value is looked up. */
function secretIn(content: string, range: readonly number[], reported: unknown): Omit<Span, "rule"> | undefined {
  const value = typeof reported === "string" ? reported : content.slice(range[0], range[1]);
  const start = content.indexOf(value, range[0]);
  const login = URL_PASSWORD.exec(value);
  if (login?.[1]) {
    const password = login[1];
    const end = start + login.index + login[0].length - "@".length;
    return isPassword(password) ? { start: end - password.length, end } : undefined;
  }
  return isSampleToken(value) ? undefined : { start, end: start + value.length };
}
