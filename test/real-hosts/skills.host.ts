import { expect, test } from "vitest";
import { BINARY } from "../support/engram.ts";
import { CLIENTS } from "./clients.ts";
import { machineWith } from "./machine.ts";

/** What a person types: the arguments of a turn. */
const ASKING = {
  claude: ["/mcp__engram__engram-distil"],
  codex: ["$engram-distil"],
  gemini: ["/engram-distil"],
  opencode: ["now", [], ["--command", "engram-distil"]],
};

test.each(CLIENTS.filter(({ host }) => host in ASKING))("$host gives its model a skill when asked", async (client) => {
  const machine = await machineWith(client, BINARY);
  await machine.engram("init", "--tracked");
  await machine.engram("install", client.host, "--yes");
  // Without a terminal, Gemini puts the digest in front of the prompt, and then sees no command.
  if (client.host === "gemini") await machine.engram("config", "set", "profile", "guard-rail");
  const { requests, output } = await machine.turn(...ASKING[client.host]);
  expect(requests.join(), output).toContain("still matter in a month");
});
