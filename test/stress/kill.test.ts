import { execFile } from "node:child_process";
import { readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import fc from "fast-check";
import { expect, test } from "vitest";
import { entryFiles, finished, newProject } from "../support/engram.ts";
import { git } from "../support/folders.ts";
import { EVENTS } from "./every-command.ts";

const WORKERS = 6;
const STEPS = Number(process.env.STRESS_STEPS ?? 72);

/** Each is given a word that no other step has. */
const ACTIONS = {
  add: (word) => ["add", "--title", word, `Body of ${word}.`],
  append: (word) => ["edit", "9001", "--append", word],
  retitle: (word) => ["edit", "9001", "--title", `Log ${word}`],
  supersede: (word) => ["add", "--title", word, "--supersedes", "9002", `Body of ${word}.`],
  search: () => ["search", "body"],
  context: () => ["context"],
  hook: () => ["hook", "claude"],
};

/** `killAt` is a share of the time that the last whole command took, so that kills fall all through a command. */
const step = fc.record({
  action: fc.constantFrom(...Object.keys(ACTIONS), "add", "append"),
  killAt: fc.option(fc.integer({ min: 30, max: 110 }), { freq: 2 }),
});

test("reads, writes and checkouts under random kill -9 lose nothing that was confirmed", async () => {
  const { root, entries, write, start, json, ok } = newProject();
  const commit = (branch, count) => {
    git(root, "checkout", "-qb", branch);
    write(entryFiles(Array.from({ length: count }, (_, n) => ({ title: `${branch} ${n}`, body: `Body ${branch}` }))));
    git(root, "add", "-A");
    git(root, "commit", "-qm", branch);
  };
  commit("left", 20);
  commit("right", 30);
  write(entryFiles([{ id: "9001", title: "Log", body: "start" }, { id: "9002" }]));

  const queue = fc.sample(step, { numRuns: STEPS, unbiased: true }).map((each, at) => ({ ...each, word: `w${at}x` }));
  const confirmed = [];
  let usualMs = 0;
  const work = async () => {
    for (let next = queue.pop(); next; next = queue.pop()) {
      const [began, child] = [Date.now(), start(...ACTIONS[next.action](next.word))];
      child.stdin
        .on("error", () => undefined)
        .end(JSON.stringify({ ...EVENTS.start, session_id: next.word, cwd: root }));
      const timer = next.killAt && setTimeout(() => child.kill("SIGKILL"), (usualMs * next.killAt) / 100);
      const { status, stderr } = await finished(child);
      clearTimeout(timer);
      if (status === null) continue;
      expect(status, `${next.action}: ${stderr}`).toBe(0);
      usualMs = Date.now() - began;
      confirmed.push(next);
    }
  };
  const switchBranches = async () => {
    for (let turn = 0; queue.length > 0; turn++)
      await promisify(execFile)("git", ["checkout", "-q", turn % 2 ? "right" : "left"], { cwd: root });
  };
  await Promise.all([switchBranches(), ...Array.from({ length: WORKERS }, work)]);

  const listed = json("list", "--all", "--full");
  expect(listed.warnings).toBeUndefined();
  const wordsOf = (...actions) => confirmed.filter(({ action }) => actions.includes(action)).map(({ word }) => word);
  const bodies = listed.results.map(({ body }) => body);
  expect(wordsOf("add").length).toBeGreaterThan(0);
  expect(bodies).toEqual(expect.arrayContaining(wordsOf("add", "supersede").map((word) => `Body of ${word}.`)));
  const [log, ...copies] = listed.results.filter(({ id }) => id === "9001");
  const appended = log.body.split("\n\n");
  expect(appended).toEqual(expect.arrayContaining(["start", ...wordsOf("append")]));
  expect([copies, new Set(appended).size]).toEqual([[], appended.length]);
  expect(readdirSync(entries).filter((name) => !name.endsWith(".md"))).toEqual([]);
  expect(git(root, "status", "--porcelain", "--untracked-files=no")).toBe("");

  rmSync(join(root, ".engram", "cache"), { recursive: true });
  expect(json("list", "--all", "--full")).toEqual(listed);
  ok("add", "Afterwards");
  expect(json("provenance", "verify").ok).toBe(true);
}, 600_000);
