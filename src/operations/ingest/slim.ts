import { diffComm } from "node-diff3";
import { readCatalog } from "../../catalog/catalog.ts";
import { stateOf } from "../../catalog/lifecycle.ts";
import { EngramError } from "../../errors.ts";
import { runGit } from "../../git/run.ts";
import { expandArguments } from "../../ingest/expand.ts";
import { draftsOf } from "../../ingest/intake/draft.ts";
import { Known } from "../../ingest/intake/known.ts";
import { INGEST_LIMITS } from "../../ingest/limits.ts";
import { readSource } from "../../ingest/read-source.ts";
import { slimmed } from "../../ingest/slim-text.ts";
import type { FileSource } from "../../ingest/source.ts";
import { redactSecrets } from "../../scan/secrets.ts";
import { writeFileAtomic } from "../../store/atomic-file.ts";
import { readSettings } from "../../store/config.ts";
import { encodeFile, readTextFile, type TextFile } from "../../store/read-file.ts";
import { storeOf } from "../../store/stores.ts";
import type { Workspace } from "../../store/workspace.ts";
import { toLf } from "../../text/lines.ts";
import { surroundingsOf } from "./surroundings.ts";

/** What `--slim` would do to one instruction file. */
export interface Slimming {
  source: string;
  path: string;
  sections: number;
  diff: string;
  before: TextFile;
  text: string;
}

/** Plans to cut from instruction files the sections that project memory holds. */
export async function planSlimming(workspace: Workspace, args: string[], as?: string) {
  const store = storeOf(workspace, "project");
  if (!readSettings(workspace).tracked) {
    const message = "Project memory is not committed, so a slimmed file would leave your team without its rules.";
    throw new EngramError("refused", message, "Run `engram config set tracked on` first.");
  }
  const plans: Slimming[] = [];
  const warnings: string[] = [];
  for (const source of (await expandArguments(args, await surroundingsOf(workspace))).sources) {
    if (source.kind !== "file") continue;
    const before = readTextFile(source.path, INGEST_LIMITS.sourceBytes);
    // The ingest before this has reported what cannot be read.
    const reading = await readSource(source, as).catch(() => undefined);
    if (reading?.format !== "instructions" || !before || "code" in before) continue;
    if (!(await isCommitted(source))) {
      warnings.push(
        `${source.name} was not slimmed: it is not committed, or has changes that git could not give back.`,
      );
      continue;
    }
    const drafts = await draftsOf(reading.proposals);
    const ranges = await readCatalog(workspace, [store], (catalog) => {
      const known = new Known(catalog, "", []);
      return drafts.flatMap(({ contentHash, range }) => {
        const row = known.saying(contentHash)?.row;
        const isDelivered = row !== undefined && stateOf(catalog, row) === "active" && !catalog.withheld().has(row);
        return isDelivered && range ? range : [];
      });
    });
    if (ranges.length === 0) continue;
    const text = slimmed(before.text, ranges);
    const diff = diffOf(source.name, await redactSecrets(before.text), await redactSecrets(text));
    plans.push({ source: source.name, path: source.path, sections: ranges.length, diff, before, text });
  }
  return { plans, warnings };
}

export function applySlimming({ source, path, before, text }: Slimming): void {
  const now = readTextFile(path, INGEST_LIMITS.sourceBytes);
  if (!now || "code" in now || now.text !== before.text)
    throw new EngramError("refused", `${source} was changed just now, and was not slimmed.`, "Run the command again.");
  writeFileAtomic(path, encodeFile(text, before));
}

async function isCommitted({ inside, root, name }: FileSource): Promise<boolean> {
  const git = async (...args: string[]) => (await runGit(root, ["--literal-pathspecs", ...args, "--", name])).ok;
  return (
    inside &&
    (await git("ls-files", "--error-unmatch")) &&
    git("diff", "--quiet", "--no-ext-diff", "--no-textconv", "HEAD")
  );
}

function diffOf(name: string, before: string, after: string): string {
  const linesOf = (text: string): string[] => toLf(text).trimEnd().split("\n");
  const marked = (mark: string, lines: string[] = []): string[] => lines.map((line) => mark + line);
  const hunks = diffComm(linesOf(before), linesOf(after)).flatMap(({ common, buffer1, buffer2 }) => [
    ...marked(" ", common),
    ...marked("-", buffer1),
    ...marked("+", buffer2),
  ]);
  return [`--- ${name}`, `+++ ${name}`, ...hunks, ""].join("\n");
}
