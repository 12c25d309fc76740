import { accessSync, constants, existsSync } from "node:fs";
import { dirname } from "node:path";
import { unlessFailing } from "../../errors.ts";
import { runGit } from "../../git/run.ts";
import { adoptPrivateFolder } from "../../setup/adopt.ts";
import { readSettings } from "../../store/config.ts";
import { privateFolder } from "../../store/private-folder.ts";
import { storesToRead } from "../../store/stores.ts";
import { trackingDisagreements } from "../../store/tracking.ts";
import { counted } from "../../text/printable.ts";
import { check } from "../check.ts";
import { type Check, type Finding, fault, fine, warning } from "./finding.ts";

export const checkPrivateFolder: Check = async (workspace) => {
  const folder = privateFolder(workspace);
  if (!isWritable(folder)) {
    const message = `${folder} cannot be written, so hooks repeat entries and keep no record of failures.`;
    return [warning(message, "Make it writable, or set ENGRAM_HOME to a folder that is.")];
  }
  const { adopted, setAside = [], candidates } = await adoptPrivateFolder(workspace);
  if (adopted) {
    return [
      fine(`This repository has moved from ${adopted}. Its private data is now in ${folder}.`),
      ...setAside.map((file) =>
        warning(`Another file is in use in place of ${file}.`, "Compare the two, then remove this one."),
      ),
    ];
  }
  if (candidates.length === 0) return [fine(folder)];
  const message = `Several private folders may be this repository's from before a move: ${candidates.join(", ")}.`;
  return [warning(message, "Remove those that are not, and run `engram doctor` again.")];
};

export const checkSettings: Check = async (workspace) => {
  const { autoContext, autoContextScope, autoRecall } = readSettings(workspace);
  const word = (isOn: boolean): string => (isOn ? "on" : "off");
  return [
    fine(`autoContext ${word(autoContext)}, autoContextScope ${autoContextScope}, autoRecall ${word(autoRecall)}`),
  ];
};

export const checkStores: Check = async (workspace) => {
  const findings: Finding[] = workspace.project ? [] : [warning("There is no project memory here.", "engram init")];
  for (const { scope, entries } of storesToRead(workspace, "all")) {
    const { ok, files, diagnostics } = await check(workspace, { scope });
    const message = `${scope}: ${counted(files, "file")} in ${entries}`;
    const problems = `${message}, with ${counted(diagnostics.length, "problem")}.`;
    findings.push(
      diagnostics.length === 0 ? fine(message) : (ok ? warning : fault)(problems, `engram check --scope ${scope}`),
    );
  }
  return findings;
};

export const checkCaches: Check = async (workspace) =>
  storesToRead(workspace, "all").map(({ scope, cache }) =>
    isWritable(cache)
      ? fine(`${scope}: ${cache}`)
      : warning(`${cache} cannot be written, so every read parses every entry.`, "Make it writable, or delete it."),
  );

export const checkGit: Check = async (workspace) => {
  const { project, repository } = workspace;
  if (!project) return [];
  if (!repository) return [warning("The project is in no git repository, so its memory has no history.", "git init")];
  const status = await runGit(project.folder, ["status", "--porcelain", "--untracked-files=all", "--", "."]);
  if (!status.ok) return [fault(`git cannot read ${repository.root}.`, "Install git, or run `git status` to see why.")];
  const { tracked } = readSettings(workspace);
  const fix = `Do as that says, or run: engram config set tracked ${tracked ? "on" : "off"}`;
  const findings = (await trackingDisagreements(dirname(project.folder), tracked)).map((text) => warning(text, fix));
  const changed = status.stdout.split("\n").length - 1;
  if (tracked && changed > 0) {
    findings.push(warning(`${counted(changed, "file")} in .engram not committed.`, "Commit .engram to share it."));
  }
  return findings.length > 0 ? findings : [fine(tracked ? ".engram is committed." : ".engram is ignored by git.")];
};

/** Whether the folder can be written, or else created. */
function isWritable(folder: string): boolean {
  if (!existsSync(folder) && dirname(folder) !== folder) return isWritable(dirname(folder));
  // The ending makes a file in the folder's place fail.
  return unlessFailing(() => accessSync(`${folder}/.`, constants.W_OK) === undefined) ?? false;
}
