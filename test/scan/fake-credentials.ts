import { createHash } from "node:crypto";

const LOWER = "abcdefghijklmnopqrstuvwxyz";
const UPPER = LOWER.toUpperCase();
const DIGITS = "0123456789";

/** Made-up credentials, the same for the same seed. None is written out, so no scanner stops at this file. */
export function fakeCredentials(seed) {
  let draws = 0;
  const bytes = (length) => createHash("shake256", { outputLength: length }).update(`${seed}/${draws++}`).digest();
  const from = (alphabet) => (length) => [...bytes(length)].map((byte) => alphabet[byte % alphabet.length]).join("");
  const alnum = from(LOWER + UPPER + DIGITS);
  const hex = from(`${DIGITS}abcdef`);
  const digits = from(DIGITS);
  const caps = from(UPPER + DIGITS);
  const urlSafe = (length) => from(`${LOWER + UPPER + DIGITS}-_`)(length - 1) + alnum(1);
  const base64 = (value) => Buffer.from(value).toString("base64");
  const json = (value) => Buffer.from(JSON.stringify(value)).toString("base64url");
  const uuid = () => [8, 4, 4, 4, 12].map(hex).join("-");
  const password = () => alnum(11) + digits(1);
  const keyBody = (start) => (start + base64(bytes(300))).match(/.{1,64}/g).join("\n");
  const marker = (edge, kind) => `-----${edge} ${kind}-----`;
  const pem = (kind, body) => `${marker("BEGIN", kind)}\n${body}\n${marker("END", kind)}`;
  const within = (secret, surround) => ({ secret, text: surround(secret) });

  /** Recognisable on their own. */
  const tokens = {
    "1Password": `ops_${base64(JSON.stringify({ key: alnum(120) }))}`,
    age: `AGE-SECRET-KEY-1${caps(58)}`,
    Airtable: `pat${alnum(14)}.${hex(64)}`,
    Alibaba: `LTAI${alnum(20)}`,
    Anthropic: `sk-ant-api03-${urlSafe(93)}AA`,
    "Anthropic OAuth": `sk-ant-oat01-${urlSafe(95)}`,
    Atlassian: `ATATT3${urlSafe(180)}`,
    "AWS key id": `AKIA${caps(16)}`,
    "Azure client secret": `${alnum(3)}8Q~${urlSafe(34)}`,
    Buildkite: `bkua_${hex(40)}`,
    Databricks: `dapi${hex(32)}`,
    DeepSeek: `sk-${hex(32)}`,
    DigitalOcean: `dop_v1_${hex(64)}`,
    "Discord bot": `M${alnum(25)}.${urlSafe(6)}.${urlSafe(38)}`,
    "Discord webhook": `https://discord.com/api/webhooks/${digits(18)}/${urlSafe(68)}`,
    Docker: `dckr_pat_${urlSafe(27)}`,
    Doppler: `dp.pt.${alnum(43)}`,
    Figma: `figd_${urlSafe(40)}`,
    GitHub: `ghp_${alnum(36)}`,
    "GitHub fine-grained": `github_pat_${alnum(22)}_${alnum(59)}`,
    GitLab: `glpat-${urlSafe(20)}`,
    "GitLab runner": `glrt-${urlSafe(20)}`,
    "Google API": `AIza${urlSafe(35)}`,
    "Google OAuth secret": `GOCSPX-${urlSafe(28)}`,
    "Google access token": `ya29.${urlSafe(120)}`,
    Grafana: `glsa_${alnum(32)}_${hex(8)}`,
    Groq: `gsk_${alnum(52)}`,
    "Hugging Face": `hf_${from(LOWER + UPPER)(34)}`,
    JWT: `${json({ alg: "HS256" })}.${json({ sub: digits(12) })}.${urlSafe(43)}`,
    Linear: `lin_api_${alnum(40)}`,
    Mailchimp: `${hex(32)}-us14`,
    Mailgun: `key-${hex(32)}`,
    "New Relic": `NRAK-${caps(27)}`,
    Notion: `ntn_${digits(11)}${alnum(35)}`,
    npm: `npm_${alnum(36)}`,
    "OpenAI legacy": `sk-${alnum(20)}${base64("OpenAI")}${alnum(20)}`,
    "OpenAI project": `sk-proj-${urlSafe(100)}`,
    OpenRouter: `sk-or-v1-${hex(64)}`,
    PlanetScale: `pscale_tkn_${urlSafe(43)}`,
    Postman: `PMAK-${hex(24)}-${hex(34)}`,
    Pulumi: `pul-${hex(40)}`,
    PyPI: `pypi-Ag${urlSafe(150)}`,
    RubyGems: `rubygems_${hex(48)}`,
    SendGrid: `SG.${urlSafe(22)}.${urlSafe(43)}`,
    Sentry: `sntryu_${hex(64)}`,
    Shopify: `shpat_${hex(32)}`,
    Slack: `xoxb-${digits(12)}-${digits(13)}-${alnum(24)}`,
    "Slack webhook": `https://hooks.slack.com/services/T${caps(8)}/B${caps(10)}/${alnum(24)}`,
    "Slack workflow": `https://hooks.slack.com/triggers/T${caps(8)}/${digits(13)}/${hex(32)}`,
    Sonar: `squ_${hex(40)}`,
    Square: `sq0csp-${urlSafe(43)}`,
    Stripe: `sk_live_${alnum(24)}`,
    "Stripe webhook": `whsec_${alnum(32)}`,
    Supabase: `sbp_${hex(40)}`,
    Tailscale: `tskey-auth-${alnum(12)}-${alnum(32)}`,
    Teams: `https://acme.webhook.office.com/webhookb2/${uuid()}@${uuid()}/IncomingWebhook/${hex(32)}`,
    Telegram: `${digits(10)}:AA${urlSafe(33)}`,
    Terraform: `${alnum(14)}.atlasv1.${alnum(67)}`,
    Twilio: `SK${hex(32)}`,
    Vault: `hvs.${urlSafe(95)}`,
    Vercel: `vcp_${alnum(40)}`,
    "unknown base62": alnum(40),
    "unknown base64": base64(bytes(48)),
  };

  /** Known only by their name. */
  const named = {
    aws_secret_access_key: base64(bytes(30)),
    AccountKey: base64(bytes(64)),
    client_secret: urlSafe(24),
    CLOUDFLARE_API_TOKEN: urlSafe(40),
    DD_API_KEY: hex(32),
    HEROKU_API_KEY: uuid(),
    secret_key_base: hex(128),
    TWILIO_AUTH_TOKEN: hex(32),
    webhookSecret: hex(40),
    DB_PASSWORD: password(),
    password: `${alnum(4)}#${alnum(4)}@${digits(2)}!`,
  };

  /** Known by the syntax around them. */
  const embedded = {
    "Basic header": within(base64(`deploy:${password()}`), (s) => `Authorization: Basic ${s}`),
    "Bearer header": within(hex(40), (s) => `curl -H "Authorization: Bearer ${s}" https://api.acme.io`),
    cookie: within(hex(32), (s) => `Cookie: theme=dark; sessionid=${s}; lang=en`),
    "curl login": within(password(), (s) => `curl -s -u deploy:${s} https://acme.io`),
    "HTTPS login": within(password(), (s) => `https://deploy:${s}@git.acme.io/app.git`),
    "token as URL user": within(hex(40), (s) => `https://${s}@git.acme.io/app.git`),
    MongoDB: within(password(), (s) => `mongodb+srv://app:${s}@c0.acme.net/app`),
    PostgreSQL: within(password(), (s) => `postgres://app:${s}@db.acme.io:5432/app`),
    Redis: within(password(), (s) => `redis://:${s}@cache:6379/0`),
    AMQP: within(password(), (s) => `amqps://app:${s}@mq.acme.io`),
    "ADO.NET": within(password(), (s) => `Server=db;User Id=sa;Password=${s};Encrypt=true`),
    "MySQL flag": within(password(), (s) => `mysql -u root -p${s} app`),
    "SQL role": within(password(), (s) => `CREATE USER app WITH PASSWORD '${s}';`),
    netrc: within(password(), (s) => `machine acme.io login deploy password ${s}`),
    Maven: within(password(), (s) => `<password>${s}</password>`),
    Kubernetes: within(password(), (s) => `- name: DB_PASSWORD\n  value: ${s}`),
    "password in prose": within(password(), (s) => `The password for the staging database is ${s}.`),
    "Azure SAS": within(`${alnum(43)}%3D`, (s) => `https://a.blob.core.windows.net/c?sv=2022-11-02&sig=${s}`),
    "RSA key": within(keyBody("MIIE"), (s) => pem("RSA PRIVATE KEY", s)),
    "OpenSSH key": within(keyBody(""), (s) => pem("OPENSSH PRIVATE KEY", s)),
    "PGP key": within(keyBody("lQOY"), (s) => pem("PGP PRIVATE KEY BLOCK", `Version: 2\n\n${s}\n=${alnum(4)}`)),
    "truncated key": within(keyBody("MIIE"), (s) => `${marker("BEGIN", "EC PRIVATE KEY")}\n${s}`),
    "PuTTY key": within(keyBody(""), (s) => `PuTTY-User-Key-File-3: ssh-rsa\nEncryption: none\nPrivate-Lines: 7\n${s}`),
    "service account": within(keyBody("MIIE"), (s) => JSON.stringify({ private_key: pem("PRIVATE KEY", s) })),
  };

  const samples = [
    ...Object.entries(tokens).flatMap(([kind, secret]) =>
      [...namedSettings("key", secret), `We use ${secret}.`, `値は${secret}です`].map((text) => ({
        kind,
        secret,
        text,
      })),
    ),
    ...Object.entries(named).flatMap(([kind, secret]) =>
      namedSettings(kind, secret).map((text) => ({ kind, secret, text })),
    ),
    ...Object.entries(embedded).flatMap(([kind, { secret, text }]) =>
      [text, `Try \`${text}\` first.`, `\`\`\`\n${text}\n\`\`\``].map((text) => ({ kind, secret, text })),
    ),
  ];
  return { tokens, embedded, samples };
}

function namedSettings(name, value) {
  return [
    `The ${name} is \`${value}\`, for now.`,
    `export ${name}=${value}`,
    `{"${name}": "${value}", "retries": 3}`,
    `service:\n  ${name}: ${value}\n  port: 80`,
    `https://api.acme.io/v1?${name}=${value}&page=2`,
    `X-${name}: ${value}`,
    `deploy --${name}=${value} --yes`,
  ];
}

/** `body` as it stands in an entry's file; its first line is line 9. */
export function asEntry(body) {
  return `---\nid: 01jb3k9x7q2m4n5p6r8s9t0v1w\ntitle: A note\nanchors:\n  - path: src/auth/token.ts\n    hash: v1:0123456789abcdef\n---\n\n${body}\n`;
}
