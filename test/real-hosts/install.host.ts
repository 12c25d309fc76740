import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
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

async function installedMachine(client) {
  const machine = await machineWith(client, ENGRAM);
  await machine.engram("init", "--tracked");
  for (const [type, title, body] of ENTRIES) await machine.engram("add", "--type", type, "--title", title, body);
  expect((await machine.engram("context")).stdout).not.toContain(RECALLED);
  await machine.engram("install", client.host, "--yes");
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
