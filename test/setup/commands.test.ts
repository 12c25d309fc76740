import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { describe, expect, onTestFinished, test } from "vitest";
import { launchedServer, MISSING_LINE } from "../../src/setup/commands.ts";
import { listInstalled } from "../../src/setup/survey.ts";
import { temporaryFolder } from "../support/folders.ts";
import { machine } from "./machine.ts";

/** A folder for the PATH, whose engram echoes its arguments and input, and then fails. */
function pathWithEngram() {
  const folder = temporaryFolder({ engram: '#!/bin/sh\nread -r line; echo "$* $line"; exit 2\n' });
  chmodSync(join(folder, "engram"), 0o755);
  return folder;
}

function run(command, args, PATH) {
  const { status, stdout, stderr } = spawnSync(command, args, { env: { PATH }, input: "{}\n", encoding: "utf8" });
  return { status, stdout, stderr };
}

describe.skipIf(process.platform === "win32")("in sh", () => {
  describe.each(["claude", "codex", "gemini", "cursor"])("%s's project hooks", (host) => {
    function runHooks(PATH) {
      const here = machine();
      here.install(host);
      const hooks = listInstalled(here.place).flatMap(({ parts }) => parts.filter(({ kind }) => kind === "hook"));
      const results = hooks.map(({ command }) => run("/bin/sh", ["-c", command], PATH));
      for (const result of results) expect(result).toMatchObject({ status: 0, stderr: "" });
      return results.map(({ stdout }) => stdout);
    }

    test("give a teammate without engram one line and no error", () => {
      expect(Object.values(JSON.parse(runHooks(temporaryFolder()).join("")))).toEqual([MISSING_LINE]);
    });

    test("pass the event to engram and never block", () => {
      expect(new Set(runHooks(pathWithEngram()))).toEqual(new Set([`hook ${host} {}\n`]));
    });
  });

  test("the MCP launcher hands over to engram", () => {
    const result = run(process.execPath, launchedServer().args, pathWithEngram());
    expect(result).toEqual({ status: 2, stdout: "mcp {}\n", stderr: "" });
  });
});

test("without engram, the MCP launcher only says how to get it", async () => {
  const client = new Client({ name: "test", version: "1" });
  onTestFinished(() => client.close());
  const env = { PATH: temporaryFolder() };
  await client.connect(new StdioClientTransport({ command: process.execPath, args: launchedServer().args, env }));
  const { tools } = await client.listTools();
  expect(tools.map(({ description }) => description)).toEqual([MISSING_LINE]);
  expect((await client.callTool({ name: tools[0].name })).content).toEqual([{ type: "text", text: MISSING_LINE }]);
});
