import { realpathSync } from "node:fs";
import { join } from "node:path";
import { describeProblem } from "../entry/problem.ts";
import { unlessMissing } from "../errors.ts";
import { readTextFile, type TextFile } from "../store/read-file.ts";
import { readTree } from "../text/json-tree.ts";
import { configFrom, type GuardConfig, type Owner } from "./config.ts";

const FILE_BYTES = 2 ** 20;
const PROBLEM_LIMIT = 20;

export interface ParsedGuardFile {
  config: GuardConfig;
  /** Each says which file and what is wrong. What they concern is left out of `config`. */
  problems: string[];
  /** True when none of the file could be used. */
  broken: boolean;
}

export interface GuardFile extends ParsedGuardFile {
  path: string;
  /** Absent when the file is missing or is not text. */
  file?: TextFile;
}

/** Reads guard.json in a store's folder. A broken file gives no settings, which leaves the built-in rules in force. */
export function readGuardFile(folder: string, owner: Owner): GuardFile {
  const named = join(folder, "guard.json");
  // A personal file may be linked from a dotfiles repository; a team's link could lead anywhere.
  const path = (owner === "personal" && unlessMissing(() => realpathSync.native(named))) || named;
  const file = readTextFile(path, FILE_BYTES);
  if (file && "code" in file) return { path, ...unusable(describeProblem(path, file)) };
  return { path, file, ...parseGuardFile(file?.text ?? "", owner, path) };
}

export function parseGuardFile(text: string, owner: Owner, path = "guard.json"): ParsedGuardFile {
  const root = readTree(text);
  if ("fault" in root) return unusable(`${path}${root.line ? `:${root.line}` : ""}: ${root.fault}`);
  const { config, problems } = configFrom(root.value ?? {}, owner);
  const more = problems.length > PROBLEM_LIMIT ? [`and ${problems.length - PROBLEM_LIMIT} more problems`] : [];
  const shown = [...problems.slice(0, PROBLEM_LIMIT), ...more];
  return { config, problems: shown.map((problem) => `${path}: ${problem}.`), broken: false };
}

function unusable(problem: string): ParsedGuardFile {
  const problems = [`${problem}. The file is ignored, and the built-in rules apply.`];
  return { config: configFrom({}, "personal").config, problems, broken: true };
}
