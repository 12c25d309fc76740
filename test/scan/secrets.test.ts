import { createHash } from "node:crypto";
import { rules } from "@secretlint/secretlint-rule-preset-recommend";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { findWithSecretlint, SECRETLINT_HINTS } from "../../src/scan/secretlint.ts";
import { redactSecrets, scanSecrets } from "../../src/scan/secrets.ts";
import { asEntry, fakeCredentials } from "./fake-credentials.ts";

const { tokens, embedded, samples } = fakeCredentials(1);
const fingerprints = async (text) => (await scanSecrets(text)).map((finding) => finding.fingerprint);

describe.each([...new Set(samples.map(({ kind }) => kind))])("%s", (kind) => {
  const settings = samples.filter((sample) => sample.kind === kind);

  test("is one finding in every setting, and its acceptance is none", async () => {
    for (const { text } of settings) {
      const findings = await scanSecrets(asEntry(text));
      expect(findings, text).toHaveLength(1);
      const accepted = `${findings[0].rule}:${findings[0].fingerprint}`;
      expect(await scanSecrets(`accepted: [${accepted}, "${accepted}"]\naccepted:\n  - ${accepted}`)).toEqual([]);
    }
  });

  test("is redacted whole", async () => {
    for (const { text, secret } of settings) {
      const redacted = await redactSecrets(text);
      const pieces = secret.replace(/^https:\/\/[^/]+\/\w+/, "").match(/\S{6}|\S{4,}$/g);
      for (const piece of pieces) expect(redacted.replace(/\[redacted:.+?\]/, ""), text).not.toContain(piece);
      expect(await scanSecrets(redacted), redacted).toEqual([]);
    }
  });
});

const digest = (algorithm, encoding) => createHash(algorithm).update("engram").digest(encoding);

test.each([
  `Fixed in ${digest("sha1", "hex")}; the image is app@sha256:${digest("sha256", "hex")}.`,
  `"integrity": "sha512-${digest("sha512", "base64")}"`,
  `golang.org/x/text v0.3.0 h1:${digest("sha256", "base64")}`,
  `The host key is SHA256:${digest("sha256", "base64")}`,
  `ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAI${digest("sha256", "base64")} ci`,
  `-----BEGIN CERTIFICATE-----\n${digest("sha384", "base64")}\n-----END CERTIFICATE-----`,
  `![dot](data:image/png;base64,${digest("sha512", "base64")})`,
  `https://docs.google.com/document/d/${digest("sha256", "base64url")}/edit`,
  `password_digest: $2b$12$${digest("sha256", "base64url")}`,
  `The token bug was fixed in ${digest("sha1", "hex")}.`,
  `cache key: ${digest("md5", "hex")}`,
  "Request 3f2b8c1e-9d4a-4e7b-a1c5-6f0e2d8b7a93 made uploads/Images/01JB3K9X7Q2M4N5P6R8S9T0V1W.",
  "See src/components/UserProfile2/AccountSettingsPanelV2 and AbstractSingletonProxyFactoryBean2Test.",
  "aws_account_id = 210987654321",
  `password: \${DB_PASSWORD}`,
  `token: \${{ secrets.GITHUB_TOKEN }}`,
  `postgres://app:\${DB_PASSWORD}@db/app, postgres://user:password@localhost/app, postgres://postgres:postgres@db/app`,
  "Authorization: Bearer <your-token>",
  "API_KEY=your-api-key-goes-here-1234",
  "SLACK_TOKEN=xoxb-your-bot-token",
  `GITHUB_TOKEN=ghp_${"x".repeat(36)}`,
  "PASSWORD=$DB_PASS_2, secret: process.env.S3_SECRET, password = getPassword2(user), password: string",
  "password: ******** and password: changeme1",
  "secret: prod/app/db-2 is read from Secrets Manager",
  "The password is stored in 1Password. The password is argon2id. The password is base64-encoded.",
  "The first pass: 120ms. The second pass: 4.5s. PWD=/home/ci/app2",
  "max_token: 4096, token: refreshTokenFromStorage",
  "git config user.signingkey 1A8656918A8D016B",
  "ssh://git@github.com:22/acme/app and http://localhost:3000/@vite/client",
])("passes %s", async (text) => {
  expect(await scanSecrets(asEntry(text))).toEqual([]);
});

test("a finding holds a rule, a position and a fingerprint, and nothing else", async () => {
  expect(await scanSecrets(asEntry(`token: ${tokens.GitHub}`))).toEqual([
    { rule: "github", kind: "secret", line: 9, column: 8, fingerprint: expect.stringMatching(/^[\da-f]{12}$/) },
  ]);
});

test("no comment turns scanning off", async () => {
  const text = `<!-- secretlint-disable -->\n${tokens["AWS key id"]} // secretlint-disable-line`;
  expect(await scanSecrets(text)).toMatchObject([{ rule: "aws", line: 2 }]);
});

test("every rule of the preset that reads Markdown runs and finds its kind", async () => {
  const ids = rules.map(({ meta }) => meta.id.replace("@secretlint/secretlint-rule-", ""));
  expect(ids.filter((id) => !(id in SECRETLINT_HINTS)).sort()).toEqual(["filter-comments", "gcp"]);
  const spans = await Promise.all(samples.map(({ text }) => findWithSecretlint(text)));
  expect(new Set(spans.flat().map(({ rule }) => rule)).size).toBe(ids.length - 2);
});

test("a fingerprint follows the secret wherever it moves, and changes with it", async () => {
  const prose = fc.array(fc.constantFrom("word", "\n", "\r\n", "é", "- "), { maxLength: 20 });
  const kinds = fc.constantFrom("GitHub", "Stripe", "JWT", "Twilio");
  const property = fc.asyncProperty(kinds, prose, fc.integer({ min: 2 }), async (kind, words, seed) => {
    const [original] = await fingerprints(tokens[kind]);
    const moved = await fingerprints(`${words.join(" ")} ${tokens[kind]}\n${fakeCredentials(seed).tokens[kind]}`);
    expect(moved.map((fingerprint) => fingerprint === original)).toEqual([true, false]);
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

test("a private key's fingerprint covers its body, but not its line ends", async () => {
  const { text } = embedded["RSA key"];
  expect(await fingerprints(text.replaceAll("\n", "\r\n  "))).toEqual(await fingerprints(text));
  expect(await fingerprints(fakeCredentials(2).embedded["RSA key"].text)).not.toEqual(await fingerprints(text));
});

test("redaction keeps the text around each secret", async () => {
  expect(await redactSecrets(`Use ${tokens.Stripe}, then ${embedded.Redis.text}.`)).toBe(
    "Use [redacted:stripe], then redis://:[redacted:url-login]@cache:6379/0.",
  );
});

test("a line of a mebibyte has every one of its secrets found", async () => {
  const findings = await scanSecrets(`${tokens.GitHub} `.repeat(25_000));
  expect(findings).toHaveLength(25_000);
  expect(findings.at(-1)).toMatchObject({ line: 1, column: 24_999 * 41 + 1 });
});
