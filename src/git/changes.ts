import { gitFields } from "./files.ts";
import { runGit } from "./run.ts";

export interface Changes {
  base: string;
  /** Added, edited and deleted files, and both names of renamed ones. */
  paths: Set<string>;
  /** Old name to new name. */
  renames: Map<string, string>;
}

export async function commitOf(root: string, ref: string): Promise<string | undefined> {
  const { ok, stdout } = await runGit(root, [
    "rev-parse",
    "--verify",
    "--quiet",
    "--end-of-options",
    `${ref}^{commit}`,
  ]);
  return ok ? stdout.trim() : undefined;
}

/** What differs between two commits, or between one and the work tree with its untracked files. */
export async function changesBetween(root: string, from: string, to?: string): Promise<Changes> {
  const [fields, untracked] = await Promise.all([
    gitFields(root, ["diff", "--name-status", "-z", "--relative", "--find-renames", from, ...(to ? [to] : []), "--"]),
    to ? [] : gitFields(root, ["ls-files", "-z", "--others", "--exclude-standard"]),
  ]);
  const changes: Changes = { base: from, paths: new Set(untracked), renames: new Map() };
  for (let at = 0; at < fields.length; at += 2) {
    const [status = "", path = "", newPath = ""] = fields.slice(at, at + 3);
    changes.paths.add(path);
    if (!status.startsWith("R")) continue;
    changes.paths.add(newPath);
    changes.renames.set(path, newPath);
    at++;
  }
  return changes;
}

/** The newest commit reachable from `tip` that still had the file, when history goes back that far. */
export async function lastCommitWith(root: string, tip: string, path: string): Promise<string | undefined> {
  const args = ["log", "-1", "--no-show-signature", "--no-follow", "--no-renames", "--format=%P", "--name-status"];
  const { stdout } = await runGit(root, [...args, tip, "--", `:(literal)${path}`]);
  if (stdout === "") return undefined;
  return /^[AMT]\t/m.test(stdout) ? tip : /^[0-9a-f]+/.exec(stdout)?.[0];
}

/** The commits that changed a file, newest first, each with the name that the file had then. */
export async function versionsOf(
  root: string,
  tip: string,
  path: string,
  limit: number,
): Promise<{ commit: string; path: string }[]> {
  const args = [
    "log",
    "--follow",
    "--no-show-signature",
    `-${limit}`,
    "--format=%H",
    "--name-only",
    "--relative",
    "-z",
  ];
  const fields = await gitFields(root, [...args, tip, "--", `:(literal)${path}`]);
  return fields.flatMap((field, at) =>
    field.startsWith("\n") ? [{ commit: fields[at - 1] ?? tip, path: field.slice(1) }] : [],
  );
}
