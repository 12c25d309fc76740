import { join } from "node:path";
import { expect, test } from "vitest";
import { HOST_NAMES } from "../../src/setup/installers.ts";
import { detectHosts, listInstalled } from "../../src/setup/survey.ts";
import { writeFiles } from "../support/folders.ts";
import { machine } from "./machine.ts";

// Git needs a repository, and has its own tests.
const HOSTS = HOST_NAMES.filter((host) => host !== "git");

test("hosts are found by their folders and programs", () => {
  expect(detectHosts(machine().place)).toEqual([]);
  const here = machine({ "home/.codex/a": "", "project/.cursor/a": "", "bin/pi": "", "project/CLAUDE.md": "" });
  here.place.env.PATH = join(here.folder, "bin");
  expect(detectHosts(here.place)).toEqual(["codex", "cursor", "pi", "agents-md"]);
});

test("what is installed is listed with each hook's command", () => {
  const here = machine();
  expect(listInstalled(here.place)).toEqual([]);
  here.install(HOSTS);
  const files = listInstalled(here.place);
  expect([...new Set(files.filter(({ current }) => current).map(({ host }) => host))]).toEqual(HOSTS);
  const command = expect.stringContaining("engram hook claude");
  expect(files[0].parts).toContainEqual({ kind: "hook", event: "PreToolUse", command });
});

test("a changed command is not current until install repairs it, and a broken file is reported", () => {
  const here = machine();
  const path = "project/.claude/settings.json";
  here.install("claude");
  writeFiles(here.folder, {
    [path]: here.read(path).replace("if command", "date; if command"),
    "home/.claude.json": "{",
  });
  const states = () => listInstalled(here.place).map(({ current, problem }) => problem?.code ?? current);
  expect(states()).toEqual([false, true, "unreadable"]);
  here.install("claude");
  expect(states()).toEqual([true, true, "unreadable"]);
});
