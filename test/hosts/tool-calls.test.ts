import { homedir } from "node:os";
import { resolve } from "node:path";
import { expect, test } from "vitest";
import { toToolCall } from "../../src/hosts/tool-calls.ts";

const CWD = resolve("/work");
const at = (name) => resolve(CWD, name);
const PATCH = [
  "*** Begin Patch",
  "*** Add File: new file.txt",
  "+*** Delete File: only-text",
  "  *** Update File: old.ts",
  "*** Move to: ../moved.ts",
  "@@",
  "-before",
  "+after",
  "*** Delete File: gone.md",
  "*** End Patch",
].join("\r\n");

test.each([
  ["codex", "command"],
  ["opencode", "patchText"],
  ["openclaw", "input"],
])("a patch from %s gives each file that it changes", (host, key) => {
  expect(toToolCall(host, "apply_patch", { [key]: PATCH }, CWD).writes).toEqual([
    { path: at("new file.txt"), action: "create", text: "*** Delete File: only-text\n" },
    { path: at("old.ts"), action: "delete" },
    { path: at("../moved.ts"), action: "edit", text: "after\n" },
    { path: at("gone.md"), action: "delete" },
  ]);
});

test.each([
  ["pi", "edit", { path: "@a", edits: [{ newText: "x" }, { newText: "y" }] }, "edit", "x\ny"],
  ["openclaw", "write", { path: "a", content: "" }, "create", ""],
  ["opencode", "edit", { filePath: "a", oldString: "x", newString: "y" }, "edit", "y"],
  ["claude", "NotebookEdit", { notebook_path: "a", new_source: "x" }, "edit", "x"],
  ["cursor", "Delete", { file_path: "a" }, "delete", undefined],
])("%s %s is a write", (host, name, input, action, text) => {
  expect(toToolCall(host, name, input, CWD)).toEqual({ name, reads: [], writes: [{ path: at("a"), action, text }] });
});

test.each([
  ["claude", "Bash", "win32", "bash"],
  ["claude", "PowerShell", "linux", "powershell"],
  ["codex", "Bash", "win32", "powershell"],
  ["pi", "bash", "win32", "bash"],
  ["openclaw", "exec", "darwin", "bash"],
  ["opencode", "bash", "linux", "bash"],
])("%s %s on %s runs %s", (host, name, platform, kind) => {
  const { shell } = toToolCall(host, name, { command: "ls", workdir: "sub" }, CWD, platform);
  expect(shell).toEqual({ command: "ls", kind, cwd: at("sub") });
});

test("a leading ~ is the home folder", () => {
  expect(toToolCall("pi", "read", { path: "~/.engram/x" }, CWD).reads).toEqual([resolve(homedir(), ".engram/x")]);
});
