import { cpSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { probeTasks } from "../../src/operations/index.ts";
import { grantTrust, inspectTrust } from "../../src/operations/trust.ts";
import { isRunning } from "../../src/store/process-identity.ts";
import { entryFiles, newProject } from "../support/engram.ts";
import { hasTerminal, isWindows, onTerminal } from "../support/system.ts";

async function withApproved(evidence) {
  const project = newProject();
  project.write(entryFiles([{ type: "issue", task: { state: "open", evidence } }]));
  const workspace = await project.workspace();
  const { hash } = (await inspectTrust(workspace, { id: "0001" })).evidence;
  await grantTrust(workspace, { id: "0001", hash, of: "evidence" });
  return { ...project, ran: () => existsSync(join(project.root, "ran")) };
}

test("a task is in the digest until it is done", () => {
  const { ok, json, run, add } = newProject();
  const id = ok("task", "add", "Port the importer", "--brief", "CSV is left.").trim();
  expect(json("task", "list").results).toMatchObject([{ id, state: "open", brief: "CSV is left." }]);
  expect(ok("context")).toMatch(/Open tasks[^#]*Port the importer/);
  expect(json("task", "probe").results[0].status).toBe("open");
  expect(json("task", "probe", "--stale-days", "0").results[0].status).toBe("stale");
  ok("task", "done", id);
  expect(json("task", "list").results).toEqual([]);
  expect(json("task", "list", "--all").results).toMatchObject([{ state: "done" }]);
  expect(ok("context")).not.toContain("Port the importer");
  expect(run("task", "done", add("A note")).stderr).toContain("is not a task");
});

test("evidence added without a terminal is shown and not run", () => {
  const { ok, run, root } = newProject();
  const id = ok("task", "add", "Work", "--evidence", "echo > ran").trim();
  expect(ok("task", "probe")).toMatch(/echo > ran\n\s+unapproved/);
  expect([run("task", "done", id).status, run("trust", id).status]).toEqual([1, 1]);
  ok("task", "done", id, "--force");
  expect(existsSync(join(root, "ran"))).toBe(false);
});

test.runIf(hasTerminal())("evidence is approved by a yes when adding it, or by trust", async () => {
  const project = newProject();
  const answer = { prompt: "in this project?", keys: "y" };
  const status = () => project.json("task", "probe").results[0].status;
  await onTerminal(project, "engram task add Work --evidence true", answer);
  expect(status()).toBe("finished");
  const { id } = project.json("task", "list").results[0];
  project.ok("trust", id, "--revoke");
  expect(status()).toBe("open");
  await onTerminal(project, `engram trust ${id}`, answer);
  expect(status()).toBe("finished");
});

describe.skipIf(isWindows)("approved evidence", () => {
  test("keeps a task open while it fails", async () => {
    const { run, ok, root } = await withApproved("echo Not yet; test -f ready");
    expect(run("task", "done", "0001")).toMatchObject({ status: 1, stderr: expect.stringContaining("\nNot yet\n") });
    writeFileSync(join(root, "ready"), "");
    expect(ok("task", "done", "0001")).toBe("0001\n");
  });

  test("does not run for an agent, in another project, against the guard, or once edited", async () => {
    const project = await withApproved("touch ran");
    const result = (...args) => project.json("task", "probe", ...args).results[0].proof.result;
    expect((await probeTasks(await project.workspace({ agent: true }), {})).results[0].proof.result).toBe("unapproved");
    cpSync(project.root, join(project.base, "copy"), { recursive: true });
    expect(result("-C", "../copy")).toBe("unapproved");
    project.add("No touching", "--guard", "touch");
    expect(result()).toBe("blocked");
    project.write(entryFiles([{ task: { state: "open", evidence: "echo > ran" } }]));
    expect(result()).toBe("unapproved");
    expect(project.ran()).toBe(false);
  });

  test.runIf(process.platform === "linux")("ends at the time limit, with what it started", async () => {
    const { json, root } = await withApproved("sleep 60 & cut -d' ' -f1,22 /proc/$!/stat > child; wait");
    expect(json("task", "probe", "--timeout", "1").results[0].proof.result).toBe("timed-out");
    const [pid, started] = readFileSync(join(root, "child"), "utf8").trim().split(" ");
    expect(isRunning({ pid: Number(pid), started })).toBe(false);
  });
});
