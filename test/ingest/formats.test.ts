import { zipSync } from "fflate";
import { expect, test } from "vitest";
import { INGEST_LIMITS } from "../../src/ingest/limits.ts";
import { fieldsOf, fixture, ingest, jsonLines, piped, titlesOf } from "./support.ts";

// The fixtures were written by pandoc, ffmpeg, ReportLab, Pillow, pypdf, and Python's email and zipfile packages.

test.each(["runbook.html", "runbook.docx"])("%s keeps its prose, code and table", async (name) => {
  const [{ title, body }, ...others] = fieldsOf(await ingest(name));
  expect([title, others]).toEqual(["Ledger runbook", []]);
  expect(body).toMatch(/^Deploys go out on \*\*Tuesdays\*\*, after the café closes. Set `retry_limit` to 3./);
  expect(body).toContain("\n# not a heading\nledger restore --latest\n```");
  expect(body).toContain("| Europe | Billing |");
  expect(body.match(/Rolling back/g)).toHaveLength(1);
});

test("a page is read in the encoding that it declares, and its sections know their lines", async () => {
  const legacy = Buffer.from('<meta charset="windows-1252"><p>\x93Caf\xe9\x94', "latin1");
  expect(fieldsOf(await ingest("a.html", legacy))[0].body).toBe("“Café”");
  const section = (name) =>
    `<h2>${name}</h2>\n<p>It opens with ${name}. ${"So on, ".repeat(700)}</p>\n<p>It ends with ${name}.</p>\n`;
  const { proposals } = await ingest("a.html", section("one") + section("two"));
  expect([proposals[0].locator.from, proposals.at(-1).locator.to]).toEqual([2, 6]);
});

test("a PDF becomes linked pages with every sentence whole, once", async () => {
  const reading = await ingest("handbook.pdf");
  expect(titlesOf(reading)).toEqual(["Ledger handbook (page 1)", "Ledger handbook (page 2)"]);
  expect(reading.proposals[1]).toMatchObject({ locator: { unit: "page", from: 2 }, links: [{ relation: "previous" }] });
  const sentences = fieldsOf(reading).flatMap(({ body }) => body.replaceAll("\n", " ").split(/(?<=\.) /));
  expect(sentences).toEqual(
    Array.from(
      { length: 150 },
      (_, at) => `Rule ${at} says that every ledger entry is checked twice before it is posted.`,
    ),
  );
});

test.each(["meeting.vtt", "meeting.srt"])("%s keeps speakers and times", async (name) => {
  expect((await ingest(name)).proposals).toMatchObject([
    {
      fields: { body: "[00:00:01] **Host:** We move the ledger to Postgres. It starts in March." },
      locator: { unit: "time", from: 1, to: 5 },
    },
    { fields: { body: "[00:06:10] **Guest:** Backups run at 02:00 & take an hour." } },
  ]);
});

test("voice tags name speakers", async () => {
  const text = "\ufeffWEBVTT\r\n\r\nNOTE x\r\n\r\nid\r\n00:01.000 --> 00:02.000\r\n<v Guest 2>a &lt; b</v>\r\n";
  expect(fieldsOf(await piped(text))[0].body).toBe("[00:00:01] **Guest 2:** a < b");
});

test("mail is decoded, dated, and says what it left out", async () => {
  const reading = await ingest("prices.eml");
  expect(fieldsOf(reading)).toMatchObject([{ title: "Café prices", created: "2024-03-05T09:00:00.000Z" }]);
  expect(fieldsOf(reading)[0].body).toContain("The “standard” plan costs €5 from April.");
  expect(reading.warnings).toEqual(["Attachments are not read: prices.csv."]);
  expect(fieldsOf(await ingest("html-only.eml"))[0].body).toMatch(/^The plan costs \*\*€5\*\*\./);
});

test("a Slack export gives threads across days, with names", async () => {
  const reading = await ingest("slack.zip");
  expect(titlesOf(reading)).toEqual([
    "#deploys, 2024-03-05: Why is the lag > 5s, @ops?",
    "#deploys, 2024-03-05: Release is out",
  ]);
  expect(fieldsOf(reading)[0].body).toContain(
    "**ops** (2024-03-06 10:00 UTC): A missing index, see [the plan](https://example.com/1).",
  );
  const day = JSON.stringify([{ user: "U1", text: "Done.", ts: "1709632800.000100" }]);
  const unpacked = await ingest("ops/2024-03-05.json", day, { "users.json": '[{"id":"U1","name":"bot"}]' });
  expect(fieldsOf(unpacked)[0].body).toBe("**bot** (2024-03-05 10:00 UTC): Done.");
});

test("a pull request keeps its labels, comments and reviews in order", async () => {
  const pull = {
    author: { login: "octocat" },
    body: "# Why\r\nIt was slow.",
    comments: [{ author: { login: "b" }, body: "Merged.", createdAt: "2024-03-07T00:00:00Z" }],
    labels: [{ name: "perf" }],
    number: 12,
    reviews: [{ author: { login: "a" }, body: "Fine.", state: "APPROVED", submittedAt: "2024-03-06T00:00:00Z" }],
    title: "Add an index",
  };
  const body =
    "# Why\nIt was slow.\n\n- Author: octocat\n\n## a, 2024-03-06, approved\n\nFine.\n\n## b, 2024-03-07\n\nMerged.";
  expect(fieldsOf(await piped(JSON.stringify(pull)))).toEqual([
    { title: "Add an index (pull request #12)", tags: ["perf"], type: "note", body },
  ]);
});

test("entries come from JSON Lines or a list, without their accepted secrets", async () => {
  const old = { id: "0001", title: "Old", type: "decision", tags: ["a"], body: "One.", importance: 3 };
  const next = { id: "0002", title: "New", body: "Two.", supersedes: "0001", accepted: ["rule:abc"], scope: "project" };
  for (const text of [jsonLines(old, next), JSON.stringify({ nextOffset: null, results: [old, next] }, null, 2)]) {
    const { proposals } = await piped(text);
    expect(proposals[0].fields).toEqual(old);
    expect(proposals[1].fields).toEqual({
      id: "0002",
      title: "New",
      body: "Two.",
      type: "note",
      tags: [],
      supersedes: "0001",
    });
    expect(proposals[1].links).toEqual([{ relation: "supersedes", key: proposals[0].key }]);
  }
});

test("what passes an entry's limits is kept in the body, or reported", async () => {
  const title = "word ".repeat(100).trim();
  const reading = await ingest("a.jsonl", jsonLines({ title, tags: Array.from({ length: 101 }, (_, at) => `t${at}`) }));
  const [fields] = fieldsOf(reading);
  expect([fields.title.length <= 300, fields.body, fields.tags.length, reading.warnings.length]).toEqual([
    true,
    title,
    100,
    1,
  ]);
});

test.each(
  [
    ["scanned.pdf", undefined, /scanned PDF/],
    ["encrypted.pdf", undefined, /encrypted/],
    ["cut.pdf", fixture("handbook.pdf").subarray(0, 200), /damaged/],
    ["cut.docx", fixture("runbook.docx").subarray(0, 3000), /damaged/],
    ["old.docx", Buffer.from("d0cf11e0a1b11ae1", "hex"), /encrypted, or an old/],
    ["program", Buffer.from([127, 69, 76, 70, 0, 0]), /binary/],
    ["latin.md", Buffer.from("a\ncaf\xe9", "latin1"), /line 2, its bytes are not valid UTF-8/],
    ["package.json", '{"name":"a"}', /no format/],
    ["a.jsonl", '{"title":"a"}\n{"title":', /line 2 is not a JSON object/],
    ["b.jsonl", '{"title":"a","type":"rumour"}', /line 1, type must be one of/],
    ["c.jsonl", jsonLines({ title: "a", body: "x".repeat(2 ** 20) }), /larger than an entry/],
    ["list.json", '{"nextOffset":null,"results":[{"title":"a"}]}', /no body/],
  ].map(([name, content, cause]) => ({ name, content, cause })),
)("$name fails with its cause", async ({ name, content, cause }) => {
  await expect(ingest(name, content)).rejects.toMatchObject({
    name: "EngramError",
    message: expect.stringMatching(cause),
  });
});

test("an archive is refused by what it unpacks to, whatever size it states", async () => {
  const archive = Buffer.from(
    zipSync({ "word/document.xml": new Uint8Array(INGEST_LIMITS.unpackedBytes + 1) }, { level: 1 }),
  );
  archive.writeUInt32LE(10, 22);
  await expect(ingest("large.docx", archive)).rejects.toThrow("unpacks to more than 128 MiB");
});

test("a format can be named", async () => {
  expect((await piped("- One rule.\n- Another rule.", "instructions")).proposals).toHaveLength(2);
  await expect(piped("", "rtf")).rejects.toMatchObject({ code: "usage" });
});

test("automatic captions say each line once, however many cues there are", async () => {
  const time = (at) => new Date(at * 1000).toISOString().slice(11, 23);
  const cue = (at) =>
    `${time(at)} --> ${time(at + 1)}\n${at > 0 ? `line w${at - 1}` : " "}\nline<${time(at)}><c> w${at}</c>`;
  const numbers = Array.from({ length: 1200 }, (_, at) => at);
  const bodies = fieldsOf(await piped(`WEBVTT\nKind: captions\n\n${numbers.map(cue).join("\n\n")}`)).map(
    ({ body }) => body,
  );
  expect(bodies.join().match(/w\d+/g)).toEqual(numbers.map((at) => `w${at}`));
});

test.each(["CLAUDE.md", "page.html", "note.md"])("an empty %s is skipped for being empty", async (name) => {
  expect(await ingest(name, "\n")).toMatchObject({ proposals: [], skipped: "it is empty" });
});

test.each([
  ["quoted-printable text", "Hello", "quoted-printable", "Caf=E9"],
  ["base64 text", "Hello", "base64", btoa("Caf\xe9")],
  ["8-bit text", "Hello", "8bit", "Caf\xe9"],
  ["subject", "=?utf-8?Q?Caf=E9?=", "7bit", "Hello"],
])("mail fails when its %s is not in the declared charset", async (_, subject, transfer, body) => {
  const headers = `Subject: ${subject}\nContent-Type: text/plain; charset=utf-8\nContent-Transfer-Encoding: ${transfer}`;
  const mail = Buffer.from(`From: a@example.com\n${headers}\n\n${body}\n`, "latin1");
  await expect(ingest("a.eml", mail)).rejects.toThrow("not valid in the encoding that it declares");
});

test("a transcript reads the same with any line ends, wherever they fall", async () => {
  const said = (content) => ({ sessionId: "s", type: "user", message: { role: "user", content } });
  const rules = [said("Remember that staging is reset on Mondays."), said("From now on, pin the image.")];
  // The first line's end is the last byte of the first chunk that is read.
  const filler = said("x".repeat(256 * 1024 - jsonLines(said("")).length));
  const gemini = { sessionId: "s", messages: [{ type: "user", content: "From now on, pin the image." }] };
  for (const text of [jsonLines(...rules), jsonLines(filler, ...rules), JSON.stringify(gemini, null, 2)]) {
    const { proposals } = await ingest("a.jsonl", text);
    expect(proposals).not.toEqual([]);
    for (const end of ["\r", "\r\n"])
      expect(await ingest("a.jsonl", text.replaceAll("\n", end))).toMatchObject({ proposals, warnings: [] });
  }
});

test.each([
  ["This replaces 2 cron jobs with one worker.", []],
  ["This replaces 2.5 hours of work a week.", []],
  ["This replaces 2,000 lines.", []],
  ["Supersedes 2.", ["adr/0002-postgres.md"]],
  ["Supersedes 2. Use Postgres", ["adr/0002-postgres.md"]],
  ["Supersedes #2 from today", ["adr/0002-postgres.md"]],
  ["Supersedes 0002 from today", ["adr/0002-postgres.md"]],
  ["Replaces ADR-2 from today", ["adr/0002-postgres.md"]],
])("a decision record that opens %j supersedes %j", async (opening, names) => {
  const { proposals } = await ingest("adr/0007-worker.md", `# Worker\n\n${opening}\n`, { "adr/0002-postgres.md": "x" });
  expect(proposals[0].links.map(({ source }) => source)).toEqual(names);
});

test.each([
  ["12-factor config", "12-factor config"],
  ["2.0 is the first release", "2.0 is the first release"],
  ["3. Use Postgres", "Use Postgres"],
  ["3 - Use Postgres", "Use Postgres"],
  ["0007-use-postgres", "use-postgres"],
  ["ADR 7: 12-factor config", "12-factor config"],
])("the decision record %j is titled %j", async (heading, title) => {
  expect(titlesOf(await ingest("adr/0007-a.md", `# ${heading}\n\nSo be it.\n`))).toEqual([title]);
});

test("a page keeps the words on its buttons, but for those that copy or submit", async () => {
  const page = `<h2><button>Can I deploy on Friday?</button></h2><p>No.</p><button class="accordion">And Monday?</button>
    <p>Yes.</p><pre>ship<button>Copy</button></pre><button class="btn-copy">Copy</button><button type="submit">Go</button>`;
  const [{ title, body }] = fieldsOf(await ingest("faq.html", page));
  expect(`${title}\n${body}`).toMatch(/Friday\?\s+No\.\s+And Monday\?\s+Yes\.\s+```\nship\n```$/);
});

const page = (charset) => `<meta http-equiv="Content-Type" content="text/html; charset=${charset}"><p>Café`;

test.each([
  ["Latin-1", Buffer.from(page("ISO-8859-1"), "latin1")],
  ["UTF-8 with a byte-order mark", `\ufeff${page("windows-1252")}`],
  ["UTF-16", Buffer.from(`\ufeff${page("windows-1252")}`, "utf16le")],
  ["UTF-8 that calls itself UTF-16", page("utf-16")],
  ["UTF-8 with an unknown label", page("none")],
  ["UTF-8 with a script in another encoding", '<script charset="iso-8859-1"></script><p>Café'],
])("a page in %s reads as the clean one", async (_, content) => {
  expect(fieldsOf(await ingest("a.html", content))[0].body).toBe("Café");
});

test.each([
  ["windows-1252", "utf8", "it is UTF-8, but declares windows-1252"],
  ["shift_jis", "latin1", "not valid in the encoding that it declares"],
  ["utf-8", "latin1", "UTF-8"],
])("a page that declares %s and is saved as %s is refused", async (charset, saved, cause) => {
  await expect(ingest("a.html", Buffer.from(page(charset), saved))).rejects.toThrow(cause);
});

const mail = (charset, body) => `Subject: Prices\nFrom: a@example.com\nContent-Type: text/plain${charset}\n\n${body}\n`;

test.each([
  ["Windows-1252", Buffer.from(mail("; charset=windows-1252", "\x93Caf\xe9\x94"), "latin1")],
  ["Windows-1252 called Latin-1", Buffer.from(mail("; charset=iso-8859-1", "\x93Caf\xe9\x94"), "latin1")],
  ["Windows-1252 with no label", Buffer.from(mail("", "\x93Caf\xe9\x94"), "latin1")],
  ["UTF-8 with a byte-order mark", `\ufeff${mail("; charset=utf-8", "“Café”")}`],
  ["UTF-16", Buffer.from(`\ufeff${mail("; charset=utf-8", "“Café”")}`, "utf16le")],
  ["UTF-8 after a blank line", `\r\n${mail("", "“Café”")}`],
])("mail in %s reads as the clean one", async (_, content) => {
  expect(fieldsOf(await ingest("a.eml", content))).toMatchObject([
    { title: "Prices", body: "“Café”\n\n- From: <a@example.com>" },
  ]);
});

test.each([
  ["us-ascii", ""],
  ["iso-8859-1", ""],
  ["windows-1252", "\ufeff"],
])("UTF-8 mail that declares %s is refused, not garbled", async (charset, mark) => {
  const content = mark + mail(`; charset=${charset}`, "Café");
  await expect(ingest("a.eml", content)).rejects.toThrow("it is UTF-8, but declares another encoding");
});

test("mail may quote garbled text", async () => {
  const [{ body }] = fieldsOf(await ingest("a.eml", mail("; charset=utf-8", "Café shows as CafÃ©.")));
  expect(body).toContain("Café shows as CafÃ©.");
});

// Each would outlast the test's time limit if a pattern took quadratic time.
test.each([
  ["adr/0001-a.md", `# Links\n\n](${"a.md\n".repeat(200_000)}`],
  ["a.html", `<p>${"a".repeat(900_000)}`],
  ["a.md", `![[${"a.base#a".repeat(120_000)}`],
])("%s with one fragment repeated is read", async (name, content) => {
  expect((await ingest(name, content)).proposals).not.toEqual([]);
});
