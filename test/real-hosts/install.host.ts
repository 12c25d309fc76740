import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { entryFiles } from "../support/engram.ts";
import { writeFiles } from "../support/folders.ts";
import { CLIENTS } from "./clients.ts";
import { machineWith } from "./machine.ts";

const ENGRAM = fileURLToPath(new URL("../../dist/cli/engram.cjs", import.meta.url));
if (!existsSync(ENGRAM)) throw new Error("These tests run the built package: run `npm run build` first.");

// The prompt shares no word with the first title, so only the digest can bring that. A digest shows just the start
// of a body, so only recall can bring the end of the second.
const IN_DIGEST = "Invoices are numbered per tenant";
const RECALLED = "Run the quillfeather script before rotating it";
const BACKGROUND = "The relay pins the old certificate, and deliveries stall until it has the new one. "
  .repeat(3)
  .trim();
const ENTRIES = [
  ["decision", IN_DIGEST, "Auditors require gapless numbers."],
  ["note", "Rotating the staging webhook certificate", `${BACKGROUND}\n\n${RECALLED}.`],
  ["fact", "Thumbnails are cached for a week", "The CDN ignores shorter lifetimes."],
];
const PROMPT = "How do I rotate the staging webhook certificate?";
const ADDED = { title: "Exports use semicolons", body: "The accounting importer rejects commas." };

async function installedMachine(client, { install = true } = {}) {
  const machine = await machineWith(client, ENGRAM);
  await machine.engram("init", "--tracked");
  for (const [type, title, body] of ENTRIES) await machine.engram("add", "--type", type, "--title", title, body);
  expect((await machine.engram("context")).stdout).not.toContain(RECALLED);
  if (install) await machine.engram("install", client.host, "--yes");
  return machine;
}

const occurrences = (text, part) => text.split(part).length - 1;
const firstWithTools = (requests) => requests.find((body) => JSON.parse(body).tools?.length);

describe.each(CLIENTS)("$host $version", (client) => {
  test("gets the digest and a recalled entry, and adds one", async () => {
    const machine = await installedMachine(client);
    const { requests } = await machine.turn(PROMPT, [{ ...client.addTool, input: ADDED }]);

    expect(occurrences(firstWithTools(requests), IN_DIGEST)).toBe(1);
    expect(occurrences(firstWithTools(requests), RECALLED)).toBe(1);
    const store = join(machine.project, ".engram", "engrams");
    const files = readdirSync(store).map((name) => readFileSync(join(store, name), "utf8"));
    expect(files.filter((text) => text.includes(ADDED.title) && text.includes(ADDED.body))).toHaveLength(1);
  });

  test("gets the whole digest of 10,000 entries, and its trailer", async () => {
    const machine = await installedMachine(client);
    const many = Array.from({ length: 10_000 }, (_, n) => ({ id: String(10_000 + n), title: `Regel ${n} für Größen` }));
    writeFiles(join(machine.project, ".engram", "engrams"), entryFiles(many));
    const { text, results } = JSON.parse((await machine.engram("context", "--json")).stdout);
    expect(Buffer.byteLength(text)).toBeGreaterThan(7000);
    const request = JSON.stringify(JSON.parse(firstWithTools((await machine.turn(PROMPT)).requests)));

    expect(results.filter(({ title }) => !request.includes(title))).toEqual([]);
    expect(request).toContain("more not shown");
    expect(request).toContain("10003 entry files in .engram/ changed");
  });
});

const READ_CALLS = {
  claude: (path) => ({ name: "Read", input: { file_path: path } }),
  gemini: (path) => ({ name: "read_file", input: { file_path: path } }),
  opencode: (path) => ({ name: "read", input: { filePath: path } }),
  pi: (path) => ({ name: "read", input: { path } }),
};

test.each(CLIENTS.filter(({ host }) => host in READ_CALLS))(
  "$host gets an entry after reading its file",
  async (client) => {
    const machine = await installedMachine(client);
    writeFiles(machine.project, { "ledger.txt": "1\n" });
    await machine.engram("add", "--title", "Ledger", "--applies-to", "ledger.*", `${BACKGROUND}\n\nNever sort it.`);
    const { requests } = await machine.turn("Hello", [READ_CALLS[client.host](join(machine.project, "ledger.txt"))]);

    expect(firstWithTools(requests)).not.toContain("Never sort it.");
    expect(occurrences(requests.at(-1), "Never sort it.")).toBe(1);
  },
);

describe("the Claude Code plugin", () => {
  const claude = CLIENTS.find(({ host }) => host === "claude");
  const root = fileURLToPath(new URL("../..", import.meta.url));
  const plugin = join(root, "plugin");

  test("and its marketplace are valid", async () => {
    const machine = await machineWith(claude, ENGRAM);
    for (const folder of [plugin, root]) {
      expect((await machine.client("plugin", "validate", "--strict", folder)).all).toContain("Validation passed");
    }
  });

  test.each([false, true])("delivers once and adds an entry (hooks installed too: %s)", async (install) => {
    const machine = await installedMachine(claude, { install });
    const server = "mcp__plugin_engram_engram";
    const calls = [
      { name: `${server}__engram_add`, input: ADDED },
      ...(install ? [{ ...claude.addTool, input: ADDED }] : []),
    ];
    const { requests } = await machine.turn(PROMPT, calls, [server, "--plugin-dir", plugin]);

    expect(occurrences(firstWithTools(requests), IN_DIGEST)).toBe(1);
    expect(occurrences(firstWithTools(requests), RECALLED)).toBe(1);
    expect((await machine.engram("list")).stdout).toContain(ADDED.title);
  });
});

test("pi has the skill, and /engram searches without the model", async () => {
  const machine = await installedMachine(CLIENTS.find(({ host }) => host === "pi"));
  expect(firstWithTools((await machine.turn("Hello")).requests)).toContain("skills/engram/SKILL.md");
  const { requests, output } = await machine.turn("/engram thumbnails", [], ["--mode", "json"]);

  expect(requests).toEqual([]);
  expect(output).toContain("Thumbnails are cached for a week");
});

test("opencode tells the model which inputs are optional, and what they mean", async () => {
  const machine = await installedMachine(CLIENTS.find(({ host }) => host === "opencode"));
  const { tools } = JSON.parse(firstWithTools((await machine.turn("Hello")).requests));
  const { parameters } = tools.find((tool) => tool.function.name === "engram_search").function;

  expect(parameters.required).toEqual(["query"]);
  expect(parameters.properties.all.description).toBe("Include inactive entries.");
});

describe.each(CLIENTS.filter(({ host }) => ["claude", "codex", "gemini"].includes(host)))(
  "$host $version",
  (client) => {
    test("gets each once when engram is installed for both the project and the user", async () => {
      const machine = await installedMachine(client);
      await machine.engram("install", client.host, "--global", "--yes");
      const { requests } = await machine.turn(PROMPT);

      expect(occurrences(firstWithTools(requests), IN_DIGEST)).toBe(1);
      expect(occurrences(firstWithTools(requests), RECALLED)).toBe(1);
    });

    test("works without errors for a teammate who lacks engram", async () => {
      const machine = await installedMachine(client);
      machine.removeEngram();
      const { requests, output } = await machine.turn(PROMPT);

      expect(firstWithTools(requests)).toContain(PROMPT);
      expect(output + firstWithTools(requests)).toContain("See .engram/README.md to get it");
      expect(output).not.toMatch(/engram: (command )?not found|\bfailed\b|MCP issues/i);
    });
  },
);
