import { MISSING_LINE } from "../../setup/commands.ts";
import type { SetupPlace } from "../../setup/place.ts";
import { answersHandshake, runHook, versionOnPath } from "../../setup/probe.ts";
import { type InstalledFile, listInstalled } from "../../setup/survey.ts";
import { failuresPath, type HookFailure } from "../../store/hook-failures.ts";
import { readJsonLines } from "../../store/json-lines.ts";
import { counted, oneLine } from "../../text/printable.ts";
import { VERSION } from "../../version.ts";
import { type Check, type Finding, fault, fine, warning } from "./finding.ts";

const SLOW_MS = 2000;
const RECENT_MS = 7 * 86_400_000;
const FAILURES_SHOWN = 5;
const PUT_ON_PATH = "Install this engram globally, and put it first on the PATH that the host starts with.";

export const checkHosts: Check = async ({ cwd }, place) => {
  const files = listInstalled(place);
  if (files.length === 0) {
    return [warning("No host's settings hold engram. (The Claude Code plugin needs none.)", "engram install")];
  }
  const findings: Finding[] = [];
  if (files.some(({ parts }) => parts.some(({ kind }) => kind !== "plugin"))) {
    const version = await versionOnPath(place);
    if (version === undefined) findings.push(fault("There is no engram on the PATH.", PUT_ON_PATH));
    else if (version !== VERSION)
      findings.push(warning(`The engram on the PATH says "${oneLine(version)}", not ${VERSION}.`, PUT_ON_PATH));
  }
  for (const file of files) findings.push(...(await checkFile(file, cwd, place)));
  return findings;
};

async function checkFile(file: InstalledFile, cwd: string, place: SetupPlace): Promise<Finding[]> {
  const { host, scope, path, parts, current, problem } = file;
  const install = `engram install ${host}${scope === "user" ? " --global" : ""}`;
  if (problem) return [fault(`${host}: ${problem.message}`, problem.hint ?? "Correct the file.")];
  // A project's commands came with the clone, and could be anything.
  if (!current) return [warning(`${host}: ${path} differs from what engram installs, so it was not run.`, install)];
  const findings = parts.some(({ kind }) => kind === "hook") ? [await checkHooks(file, cwd, place)] : [];
  for (const part of parts) {
    if (part.kind === "mcp") {
      const server = `${host}: the MCP server in ${path}`;
      const answers = await answersHandshake(part, place);
      findings.push(answers ? fine(`${server} answers.`) : fault(`${server} does not start engram.`, PUT_ON_PATH));
    } else if (part.kind !== "hook") findings.push(fine(`${host}: the ${part.kind} in ${path} is up to date.`));
  }
  return findings;
}

async function checkHooks({ host, path, parts }: InstalledFile, cwd: string, place: SetupPlace): Promise<Finding> {
  const runs = [];
  for (const part of parts.filter((each) => each.kind === "hook")) {
    const run = await runHook(host, part, cwd, place);
    const failure = run.failure ?? (run.stdout.includes(MISSING_LINE) ? "it found no engram" : undefined);
    if (failure) return fault(`${host}: the ${part.event} hook in ${path} failed: ${oneLine(failure)}`, PUT_ON_PATH);
    runs.push({ ...run, event: part.event });
  }
  const { bytes = 0, ms = 0 } = runs.find(({ event }) => /^sessionStart$/i.test(event)) ?? {};
  const slowest = Math.max(...runs.map((run) => run.ms));
  const why = bytes === 0 ? " (nothing to say, turned off, or answered by another engram hook)" : "";
  const message = `${host}: ran ${counted(runs.length, "hook")} of ${path}. The start hook delivered ${bytes} bytes${why} in ${ms} ms; the slowest took ${slowest} ms.`;
  const finding = slowest > SLOW_MS ? warning(message, "Look for a slow disk or shell start-up.") : fine(message);
  return { ...finding, bytes, ms };
}

export const checkFailures: Check = async ({ home, now }) => {
  const path = failuresPath(home);
  const recent = readJsonLines<HookFailure>(path).filter(({ at }) => now() - Date.parse(at) < RECENT_MS);
  if (recent.length === 0) return [fine("No hook has failed in the last week.")];
  const latest = new Map(recent.map((failure) => [failure.message, failure]));
  return [...latest.values()].slice(-FAILURES_SHOWN).map(({ at, source, cwd, message, hint }) => {
    const same = recent.filter((each) => each.message === message);
    return warning(
      oneLine(`A hook failed ${counted(same.length, "time")}, last at ${at} (${source}, in ${cwd}): ${message}`),
      `${hint ?? "If it goes on, report it as a bug."} Then delete ${path} to clear this.`,
    );
  });
};
