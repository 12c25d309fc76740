import { cpSync, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { describe, expect, test } from "vitest";
import { BINARY, newProject } from "../support/engram.ts";
import { git, temporaryFolder, writeFiles } from "../support/folders.ts";

const OWN_SETTINGS = '{\n\t"env": { "TOKEN": "hunter2" }\n}';

test("install needs a yes, prints no file's content, is safe to repeat, and uninstall restores the bytes", () => {
  const { root, run, json } = newProject();
  writeFiles(root, { ".claude/settings.json": OWN_SETTINGS });
  const settings = () => readFileSync(join(root, ".claude/settings.json"), "utf8");
  expect(run("install", "claude")).toMatchObject({ status: 1, stdout: "" });
  const plan = json("install", "claude", "--dry-run");
  expect(JSON.stringify(plan)).not.toContain("hunter2");
  expect(settings()).toBe(OWN_SETTINGS);
  expect(json("install", "Claude", "--yes")).toEqual({ ...plan, applied: true });
  expect(settings()).toContain("engram hook claude");
  expect(json("install", "claude").applied).toBe(false);
  json("uninstall", "--yes");
  expect(settings()).toBe(OWN_SETTINGS);
  expect(existsSync(join(root, ".mcp.json"))).toBe(false);
});

test("install says what is missing", () => {
  const { run, ok } = newProject({ init: false });
  expect(run("install")).toMatchObject({ status: 2, stderr: expect.stringContaining("Name a host") });
  expect(run("install", "emacs")).toMatchObject({ status: 2, stderr: expect.stringContaining("agents-md") });
  expect(ok("install", "codex", "--yes")).toMatch(/engram init.*trust engram's hooks/s);
});

describe.skipIf(process.platform === "win32")("doctor", () => {
  function installed(script = `exec "${process.execPath}" "${BINARY}" "$@"`) {
    const project = newProject();
    const bin = temporaryFolder();
    writeFileSync(join(bin, "engram"), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    project.add("Amounts are integer cents");
    project.ok("install", "claude", "--yes");
    const doctor = (check) => {
      const env = { PATH: bin + delimiter + project.env.PATH };
      const { status, stdout } = project.run("doctor", "--json", { env });
      return { status, findings: JSON.parse(stdout).findings.filter((finding) => finding.check === check) };
    };
    return { ...project, doctor };
  }

  test("runs the hooks and the server, and reports the bytes delivered", () => {
    const { doctor, ok, root } = installed();
    const input = JSON.stringify({ hook_event_name: "SessionStart", cwd: root });
    const bytes = Buffer.byteLength(JSON.parse(ok("hook", "claude", { input })).hookSpecificOutput.additionalContext);
    expect(doctor("hosts")).toMatchObject({ status: 0, findings: [{ status: "ok", bytes }, { status: "ok" }] });
  });

  test("fails, with a fix, when the engram on the PATH is another tool", () => {
    const { status, findings } = installed("echo other 9.9").doctor("hosts");
    expect(status).toBe(1);
    expect(findings.map((finding) => finding.status)).toEqual(["warning", "error", "error"]);
    expect(findings.every(({ fix }) => fix.includes("PATH"))).toBe(true);
  });

  test("does not run a command that was changed", () => {
    const { doctor, root, base } = installed();
    const path = join(root, ".claude/settings.json");
    writeFileSync(path, readFileSync(path, "utf8").replace("if command", `touch ${base}/ran; if command`));
    expect(doctor("hosts").findings[0]).toMatchObject({ status: "warning", fix: "engram install claude" });
    expect(existsSync(join(base, "ran"))).toBe(false);
  });

  test("goes on after a broken config", () => {
    const { doctor, home } = installed();
    writeFiles(home, { "config.json": "{" });
    expect(doctor("config")).toMatchObject({ status: 1, findings: [{ status: "error", fix: "Correct the file." }] });
    expect(doctor("cache").findings).toHaveLength(2);
  });
});

describe("after a move, doctor", () => {
  const copyAndDelete = (from, to) => {
    cpSync(from, to, { recursive: true });
    rmSync(from, { recursive: true });
  };
  function used() {
    const project = newProject();
    git(project.root, "commit", "--allow-empty", "-m", "First");
    const start = (cwd) => {
      const input = JSON.stringify({ hook_event_name: "SessionStart", session_id: "s", cwd });
      project.ok("hook", "claude", { input, cwd });
    };
    start(project.root);
    project.ok("config", "set", "autoRecall", "off", "--repo");
    const cwd = join(project.base, "moved");
    const autoRecall = () => project.ok("config", "get", "autoRecall", { cwd }).trim();
    return { ...project, cwd, start, autoRecall };
  }

  test.each([
    ["on one disk", renameSync],
    ["to another disk", copyAndDelete],
  ])("takes the private folder along %s", (_, move) => {
    const { root, cwd, ok, start, autoRecall } = used();
    move(root, cwd);
    start(cwd);
    expect(autoRecall()).toBe("on");
    expect(ok("doctor", { cwd })).toContain("has moved");
    expect(autoRecall()).toBe("off");
  });

  test.each([
    ["neither chain", false, false],
    ["the older chain", true, false],
    ["the newer chain", false, true],
    ["both chains", true, true],
  ])("joins the receipts, with %s sealed", (_, sealsOlder, sealsNewer) => {
    const { root, cwd, ok, json, add } = used();
    const older = add("Before");
    if (sealsOlder) ok("provenance", "seal");
    renameSync(root, cwd);
    const newer = add("After", { cwd });
    if (sealsNewer) ok("provenance", "seal", { cwd });
    const writes = () => json("provenance", "log", { cwd }).results.filter(({ kind }) => kind === "write");
    const [{ time, after }] = writes();
    expect(ok("doctor", { cwd }).includes("receipts.set-aside-")).toBe(sealsNewer);
    expect(writes()).toMatchObject([{ entry: older }, { entry: newer, time, after }]);
    ok("provenance", "verify", { cwd });
    ok("provenance", "seal", { cwd });
  });

  test("joins the rejections, and names the settings that it sets aside", () => {
    const { root, cwd, ok, json } = used();
    writeFiles(root, { "a.md": "Use tabs.\n", "b.md": "Deploy on Tuesdays.\n" });
    const reject = (name, place) => {
      ok("ingest", name, place);
      ok("inbox", "reject", "--all", place);
    };
    reject("a.md", {});
    renameSync(root, cwd);
    reject("b.md", { cwd });
    ok("config", "set", "autoContext", "off", "--repo", { cwd });
    expect(ok("doctor", { cwd }).match(/[\w-]+\.set-aside-/g)).toEqual(["config.set-aside-"]);
    expect(json("ingest", "a.md", "b.md", { cwd }).added).toEqual([]);
  });

  test("leaves the folder of an unrelated repository that is gone", () => {
    const { root, base, cwd, ok, autoRecall } = used();
    rmSync(root, { recursive: true });
    git(base, "init", "moved");
    ok("doctor", { cwd });
    expect(autoRecall()).toBe("on");
  });
});
