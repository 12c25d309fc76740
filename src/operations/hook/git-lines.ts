import { runGit } from "../../git/run.ts";
import { scanHazards } from "../../scan/hazards.ts";
import { preparePrivateFolder } from "../../store/private-folder.ts";
import { countUncommitted } from "../../store/uncommitted.ts";
import { counted } from "../../text/printable.ts";
import { shorten } from "../../text/shorten.ts";
import type { Turn } from "./turn.ts";

const NAME_BYTES = 70;

export async function recentWork({ workspace }: Turn): Promise<string | undefined> {
  if (!workspace.repository) return undefined;
  const format = ["--no-show-signature", "--no-color", "--decorate=short", "--format=%H%x00%D%x00%s"];
  const { stdout } = await runGit(workspace.cwd, ["log", "-3", ...format, "HEAD", "--"]);
  const commits = stdout.split("\n").flatMap((line) => (line ? [line.split("\0")] : []));
  const [head, refs = ""] = commits[0] ?? [];
  if (!head) return undefined;
  await preparePrivateFolder(workspace, head).catch(() => undefined);
  const branch = /HEAD -> ([^\s,]+)/.exec(refs)?.[1];
  const subjects = commits.map(([, , subject = ""]) => quotedOrWithheld(subject)).join(", ");
  return `${branch ? `Branch ${quotedOrWithheld(branch)}` : "Detached HEAD"}. Latest commits: ${subjects}.`;
}

export async function uncommittedEntries({ workspace }: Turn): Promise<string | undefined> {
  const count = await countUncommitted(workspace);
  return count > 0 ? `${counted(count, "entry file")} in .engram/ changed and not yet committed.` : undefined;
}

/** Anyone who can push wrote this text, and it never met the write scan. */
export function quotedOrWithheld(text: string): string {
  const shown = shorten(text, NAME_BYTES);
  return scanHazards(shown).length > 0 ? "(withheld)" : JSON.stringify(shown);
}
