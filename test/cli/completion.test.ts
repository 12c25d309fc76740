import { spawnSync } from "node:child_process";
import { chmodSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BINARY, newProject } from "../support/engram.ts";
import { writeFiles } from "../support/folders.ts";
import { hasTerminal, isWindows, onTerminal } from "../support/system.ts";

const has = (shell) => !isWindows && spawnSync(shell, ["--version"]).status === 0;

function withEngramOnPath() {
  const project = newProject();
  writeFiles(project.base, { "bin/engram": `#!/bin/sh\nexec "${process.execPath}" "${BINARY}" "$@"\n` });
  chmodSync(join(project.base, "bin/engram"), 0o755);
  const env = { ...project.env, PATH: `${join(project.base, "bin")}:${project.env.PATH}` };
  return { project, env, output: (...args) => spawnSync(args.shift(), args, { env, encoding: "utf8" }).stdout };
}

test.each([
  [["re"], ["remove", "recall", "review"]],
  [["-C", "x", "guard", "ch"], ["check"]],
  [["rm", "0001", "--y"], ["--yes"]],
  [["add", "--type", "d"], ["decision"]],
  [["add", "--title", "-"], []],
])("%j completes to %j", (words, expected) => {
  const printed = newProject().ok("completion", "--words", "--", ...words);
  expect(printed.match(/^[^\t\n]+/gm) ?? []).toEqual(expected);
});

test.runIf(has("bash"))("bash", () => {
  const script = `eval "$(engram completion bash)"; COMP_WORDS=(engram list --scope ""); COMP_CWORD=3; _engram; echo $\{COMPREPLY[*]}`;
  expect(withEngramOnPath().output("bash", "-c", script)).toMatch(/^project personal .*all\n$/);
});

test.runIf(has("fish"))("fish", () => {
  const script = "engram completion fish | source; complete -C 'engram sea'";
  expect(withEngramOnPath().output("fish", "-c", script)).toBe("search\tFind entries by relevance\n");
});

test.runIf(has("zsh") && hasTerminal())("zsh", async () => {
  const { project, env } = withEngramOnPath();
  writeFiles(project.userHome, {
    ".zshrc": 'autoload compinit; compinit -u; eval "$(engram completion zsh)"; PS1=ready\n',
  });
  const { stdout } = await onTerminal(project, "zsh -i", { env, prompt: "ready", keys: "engram whe\t; exit\r" });
  expect(stdout).toContain("default scope");
});
