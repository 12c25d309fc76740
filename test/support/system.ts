import { spawn, spawnSync } from "node:child_process";
import { tmpdir } from "node:os";
import { onTestFinished } from "vitest";
import { BINARY, finished } from "./engram.ts";

export const isWindows = process.platform === "win32";
const succeeds = (command, ...args) => process.platform === "linux" && spawnSync(command, args).status === 0;

/** Mounts made in a namespace of their own vanish with it, and need no privileges where the system allows one. */
export const canMount = () => succeeds("unshare", "-rm", "mount", "-t", "tmpfs", "tmpfs", tmpdir());
export const hasTerminal = () => succeeds("script", "--version");

const ENGRAM = 'engram() { "$NODE" "$BINARY" "$@"; }; ';
const shellOptions = ({ root, env }, more) => ({
  cwd: root,
  env: { ...env, NODE: process.execPath, BINARY, ...more },
  encoding: "utf8",
});

/** Runs a shell script in which `engram` is the built command. */
export function shell(project, script, { mounts = false } = {}) {
  const [command, ...args] = [...(mounts ? ["unshare", "-rm"] : []), "sh", "-c", ENGRAM + script];
  return spawnSync(command, args, shellOptions(project));
}

/** Runs a script on a real pseudo-terminal, typing `keys` once `prompt` shows. All it printed comes as `stdout`. */
export function onTerminal(project, script, { prompt, keys, env } = {}) {
  const options = shellOptions(project, { SHELL: "/bin/sh", TERM: "xterm", TMPDIR: project.base, ...env });
  const child = spawn("script", ["-qec", `stty cols 200 rows 40; ${ENGRAM}${script}`, "/dev/null"], options);
  onTestFinished(() => void child.kill("SIGKILL"));
  let screen = "";
  child.stdout.on("data", function answer(chunk) {
    screen += chunk;
    if (!prompt || !screen.includes(prompt)) return;
    child.stdout.off("data", answer);
    child.stdin.write(keys);
  });
  return finished(child);
}
