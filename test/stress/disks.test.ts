import { expect, test } from "vitest";
import { entryFiles, newProject } from "../support/engram.ts";
import { git, writeFiles } from "../support/folders.ts";
import { canMount, shell } from "../support/system.ts";
import { EVENTS, READS, REPORTS, WRITES } from "./every-command.ts";

const FILES = "find . -type f -not -path '*/.git/*' -not -path '*/cache/*' -size +0 -exec cksum {} + | sort";

/** Runs every event and command after `setUp`, in mounts of its own, and gives each one's status and output. */
function runAll(setUp) {
  const project = newProject();
  project.write(
    entryFiles([
      { title: "Lighthouse", triggers: ["lighthouse"] },
      { title: "Retries", appliesTo: ["src/**"] },
      { title: "Port it", type: "issue", task: { state: "open" } },
    ]),
  );
  writeFiles(project.root, { "src/net.py": "def retry():\n  return 3\n", "AGENTS.md": "## Tests\n\nRun them all.\n" });
  git(project.root, "add", "-A");
  git(project.root, "commit", "-qm", "Start");
  project.add("--scope", "personal", "I like tabs");
  project.ok("guard", "toggle", "git-discard");
  const hooks = Object.entries(EVENTS).map(([name, event]) => [
    name,
    `echo '${JSON.stringify({ ...event, session_id: "s" })}' | engram hook claude`,
  ]);
  const commands = [...READS, ...REPORTS, ...WRITES].map((line) => [line, `engram ${line} </dev/null`]);
  const steps = [["before", FILES], ...hooks, ...commands, ["after", FILES]];
  const script = steps.map(([name, line]) => `printf '\\0%s\\0' '${name}'; ${line} 2>&1; printf '\\0%s' $?`);
  const { stdout, stderr } = shell(project, [`${setUp} || exit`, ...script].join("\n"), { mounts: true });
  expect(stderr).toBe("");
  const results = [...stdout.matchAll(/\0([^\0]*)\0([^\0]*)\0(\d+)/g)];
  expect(results).toHaveLength(steps.length);
  return Object.fromEntries(results.map(([, name, output, status]) => [name, { status: Number(status), output }]));
}

function expectReadsAndHooksToWork(results) {
  for (const [name, { status, output }] of Object.entries(results)) {
    expect(name in EVENTS || READS.includes(name) ? [0] : [0, 1], `${name}: ${output}`).toContain(status);
    expect(output, name).not.toMatch(/\n\s+at |bug/);
  }
  expect(results.start.output).toMatch(/I like tabs.*Lighthouse/s);
  expect(results.prompt.output).toContain("Lighthouse");
  expect(results.read.output).toContain("Retries");
  expect(results.guarded.output).toContain('"deny"');
}

test.skipIf(!canMount())(
  "on a full disk, reads and hooks work and no file is harmed",
  () => {
    const results = runAll(`mkdir ../disk && mount -t tmpfs -o size=2m tmpfs ../disk && cp -r . ../disk/work &&
      cp -r "$HOME" ../disk/work/.home && cd ../disk/work && echo .home >> .git/info/exclude &&
      export HOME="$PWD/.home" && ! cat /dev/zero > ../filler 2>/dev/null && ! engram add Full 2>/dev/null`);
    expectReadsAndHooksToWork(results);
    expect(results["edit 0001 --title Beacon"]).toEqual({ status: 1, output: expect.stringContaining("disk is full") });
    // Removing needs no room, and makes some for its receipt.
    const kept = results.before.output.split("\n").filter((line) => !/0002-entry|receipts/.test(line));
    expect(results.after.output.split("\n")).toEqual(expect.arrayContaining(kept));
  },
  600_000,
);

test.skipIf(!canMount())(
  "with a read-only home, the project still works and nothing leaves it",
  () => {
    const results = runAll('mount --bind "$HOME" "$HOME" && mount -o remount,ro,bind "$HOME"');
    expectReadsAndHooksToWork(results);
    for (const line of ["edit 0001 --title Beacon", "task done 0003", "remove 0002 --yes"])
      expect(results[line]).toEqual({ status: 0, output: expect.stringContaining("left no receipt") });
    for (const line of ["add Mine --scope personal", "move 0001"])
      expect(results[line]).toEqual({ status: 1, output: expect.stringContaining("read-only") });
    expect(results.after.output).toContain("0001-beacon.md");
  },
  600_000,
);
