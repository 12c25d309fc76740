import { EngramError } from "../errors.ts";
import type { TextFile } from "../store/read-file.ts";
import { readBlanks } from "./blanks-record.ts";
import { type Blanks, type Document, naming } from "./document.ts";
import { emptyFolderAbove, followLinks, landingPath, readSettingsFile } from "./files.ts";
import { type HostName, INSTALLERS } from "./installers.ts";
import type { InstallScope } from "./locations.ts";
import type { SetupPlace } from "./place.ts";

interface FileChange {
  host: HostName;
  scope: InstallScope;
  path: string;
  holds: string;
  action: "create" | "update" | "remove" | "unchanged";
}

/** Holds whole files of settings, secrets and all: never print it. */
interface PlannedWrite {
  path: string;
  before: TextFile | undefined;
  after: string | undefined;
  blanks: Blanks;
  /** Removing the file removes the folders that this empties, below this one. */
  keptFolder: string;
  executable?: boolean;
  inGitFolder?: boolean;
}

export interface Plan {
  changes: FileChange[];
  /** What the person must still do, or should know. */
  steps: string[];
  writes: PlannedWrite[];
}

export interface Request {
  hosts: HostName[];
  global?: boolean;
}

type Edit = Pick<PlannedWrite, "after" | "blanks">;

/** Changes nothing. Throws if any file cannot be changed safely, so that no host is left half done. */
export function planInstall(place: SetupPlace, request: Request): Plan {
  const plan: Plan = { changes: [], steps: [], writes: [] };
  for (const { host, root } of targets(place, request)) {
    const { documents, steps } = INSTALLERS[host];
    for (const document of documents(place, root).filter(({ passedOver }) => !passedOver)) {
      planFile(plan, place, { host, root, document }, (text, path, known) => {
        const addition = document.add(text ?? "");
        for (const name of addition.kept ?? []) {
          plan.steps.push(`${path} has its own ${name}, which was kept. To use engram's, remove it and install again.`);
        }
        const blanks = { ...(document.parts(text ?? "").length > 0 ? known : {}), ...addition.blanks };
        if (text?.trim() === "") blanks.file = text;
        const folder = emptyFolderAbove(path);
        if (folder && folder !== followLinks(root ?? place.userHome)) blanks.folder = folder;
        return { after: addition.text, blanks };
      });
    }
    plan.steps.push(...steps(place, root).filter((step) => typeof step === "string"));
  }
  const shared = new Set(plan.writes.filter(({ inGitFolder }) => !inGitFolder).map(({ path }) => path));
  if (
    plan.changes.some(
      ({ host, scope, path }) => scope === "project" && shared.has(path) && !INSTALLERS[host].ignoredByGit,
    )
  ) {
    plan.steps.push("Commit the project's changed files to give your team the same set-up.");
  }
  return plan;
}

export function planUninstall(place: SetupPlace, request: Request): Plan {
  const plan: Plan = { changes: [], steps: [], writes: [] };
  for (const { host, root } of targets(place, request)) {
    for (const document of INSTALLERS[host].documents(place, root)) {
      planFile(plan, place, { host, root, document }, (text, _path, known) => {
        const rest = text && document.remove(text, known);
        return { after: rest === "" && text !== "" ? known.file : rest, blanks: {} };
      });
    }
  }
  return { ...plan, changes: plan.changes.filter(({ action }) => action !== "unchanged") };
}

function targets(place: SetupPlace, { hosts, global }: Request): { host: HostName; root: string | undefined }[] {
  return [...new Set(hosts)].map((host) => {
    const { scopes } = INSTALLERS[host];
    if (global && !scopes.includes("user")) {
      throw new EngramError("usage", `${host} belongs to a project`, "Run this in the project, without --global.");
    }
    if (global || !scopes.includes("project")) return { host, root: undefined };
    if (place.root !== undefined) return { host, root: place.root };
    throw new EngramError(
      "not_found",
      `There is no project here to set up ${host} in`,
      "Run engram init, or add --global.",
    );
  });
}

function planFile(
  plan: Plan,
  place: SetupPlace,
  { host, root, document }: { host: HostName; root: string | undefined; document: Document },
  edit: (text: string | undefined, path: string, known: Blanks) => Edit,
): void {
  const path = landingPath(document.path, document.inGitFolder ? undefined : root);
  // Two names for one file, such as a CLAUDE.md that links to AGENTS.md.
  const earlier = plan.writes.find((write) => write.path === path);
  const before = readSettingsFile(path);
  const text = earlier ? earlier.after : before?.text;
  const known = earlier?.blanks ?? readBlanks(place.engramHome, path);
  const { after, blanks } = naming(document.path, () => edit(text, path, known));
  const action =
    after === text ? "unchanged" : text === undefined ? "create" : after === undefined ? "remove" : "update";
  if (action === "unchanged" && earlier) return;
  plan.changes.push({ host, scope: root ? "project" : "user", path, holds: document.holds, action });
  if (earlier) Object.assign(earlier, { after, blanks });
  else if (action !== "unchanged") {
    const { executable, inGitFolder } = document;
    plan.writes.push({
      path,
      before,
      after,
      blanks,
      executable,
      inGitFolder,
      keptFolder: known.folder ?? followLinks(root ?? place.userHome),
    });
  }
}
