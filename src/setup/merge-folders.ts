import { existsSync, lstatSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { basename, dirname, join, parse } from "node:path";
import { appendReceipts } from "../provenance/append.ts";
import { readReceipts } from "../provenance/read.ts";
import { idPath } from "../provenance/seals.ts";
import { verifyChain } from "../provenance/verify.ts";
import { writeFileAtomic } from "../store/atomic-file.ts";
import { OWNER_FILE } from "../store/private-folder.ts";
import { uniqueWord } from "../store/scratch.ts";

/** Lines that stand alone, so that two such files can be joined. */
const LOG = /\.jsonl$|^rejected\.txt$/;

/**
 * Moves a private folder from before a move into the one that hooks and commands have begun since, whose chain of
 * receipts is `chain`. The caller holds that chain's lock. Gives the files that were set aside.
 */
export function mergeFolders(from: string, to: string, chain: string): string[] {
  const mark = `set-aside-${uniqueWord()}`;
  const setAside: string[] = [];
  const keep = (file: string, beside = file): void => {
    const { dir, name, ext } = parse(beside);
    const kept = join(dir, `${name}.${mark}${ext}`);
    renameSync(file, kept);
    setAside.push(kept);
  };
  const moveInto = (olderFolder: string, newerFolder: string): void => {
    for (const name of readdirSync(olderFolder)) {
      const [older, newer] = [join(olderFolder, name), join(newerFolder, name)];
      if (!existsSync(newer)) renameSync(older, newer);
      else if (name === OWNER_FILE || name === "cache") continue;
      else if (lstatSync(older).isDirectory()) moveInto(older, newer);
      else if (LOG.test(name)) writeFileAtomic(newer, `${readFileSync(older)}\n${readFileSync(newer)}`);
      // What capture remembers between turns is worked out again.
      else if (basename(dirname(older)) !== "conversations") keep(older, newer);
    }
  };
  continueChain(join(from, basename(chain)), chain, keep);
  moveInto(from, to);
  rmSync(from, { recursive: true });
  return setAside;
}

/** Links the newer receipts onto the older chain, whose seals then still hold, and clears the way for it. */
function continueChain(older: string, newer: string, keep: (file: string) => void): void {
  if (!existsSync(older) || !existsSync(newer)) return;
  // Linking a damaged chain anew would hide the damage.
  const { ok } = verifyChain(newer);
  for (const receipt of ok ? readReceipts(newer) : [])
    appendReceipts(older, [receipt], { time: Date.parse(receipt.time) });
  const isSealed = existsSync(idPath(newer));
  if (isSealed) keep(idPath(newer));
  if (isSealed || !ok) keep(newer);
  else rmSync(newer);
}
