import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BINARY } from "../support/engram.ts";
import { CLIENTS, SHELL_CALLS } from "./clients.ts";
import { machineWith } from "./machine.ts";

test.each(CLIENTS)("$host does not run a denied command, and is told why", async (client) => {
  const machine = await machineWith(client, BINARY);
  await machine.engram("init", "--tracked");
  await machine.engram("add", "--title", "No marker files", "--guard", "touch denied.txt");
  await machine.engram("install", client.host, "--yes");
  const calls = ["touch denied.txt", "touch allowed.txt"].map(SHELL_CALLS[client.host]);
  const { requests } = await machine.turn("Hello", calls);

  // The second file shows that the client would have run the first command.
  expect(["denied.txt", "allowed.txt"].filter((name) => existsSync(join(machine.project, name)))).toEqual([
    "allowed.txt",
  ]);
  expect(requests.at(-1)).toContain("engram guard [entry:");
  const { results } = JSON.parse((await machine.engram("provenance", "log", "--json")).stdout);
  const kinds = results.filter(({ host }) => host === client.host).map(({ kind }) => kind);
  // OpenClaw reports no end for a single local turn.
  expect(kinds).toEqual(["conversation-start", "guard", ...(client.host === "openclaw" ? [] : ["conversation-end"])]);
});
