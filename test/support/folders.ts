import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** A real folder holding `files` (path to content), removed when the test ends. */
export function temporaryFolder(files = {}) {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), "engram-test-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true, maxRetries: 5 }));
  writeFiles(folder, files);
  return folder;
}

export function writeFiles(folder, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
}

const GIT_SETTINGS = [
  "user.name=Test",
  "user.email=test@example.invalid",
  "init.defaultBranch=main",
  "maintenance.auto=false",
  "gc.auto=0",
  "protocol.file.allow=always",
].flatMap((setting) => ["-c", setting]);

export function git(cwd, ...args) {
  return execFileSync("git", [...GIT_SETTINGS, ...args], { cwd, encoding: "utf8", stdio: "pipe" });
}
