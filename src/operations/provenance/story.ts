import { basename, dirname } from "node:path";
import * as z from "zod/mini";
import { LIMITS, SCOPES, type Scope } from "../../entry/fields.ts";
import { EngramError } from "../../errors.ts";
import { runGit } from "../../git/run.ts";
import { chainPath } from "../../provenance/chain.ts";
import { readReceipts } from "../../provenance/read.ts";
import type { Receipt } from "../../provenance/receipt.ts";
import { readTextFile } from "../../store/read-file.ts";
import { storesToRead } from "../../store/stores.ts";
import type { Workspace } from "../../store/workspace.ts";
import { contentHash } from "../../text/sha256.ts";
import { defineOperation } from "../operation.ts";
import { readScope } from "../shapes.ts";
import { show } from "../show.ts";
import { receiptSchema } from "./log.ts";

type Write = Receipt & { kind: "write" };

/** Where an entry came from and what has happened to it. A deleted entry still has its receipts. */
export const entryStory = defineOperation({
  input: z.strictObject({ id: z.string(), scope: readScope() }),
  output: () => {
    const { entry, lineage } = show.output().shape;
    return z.object({
      id: z.string(),
      entry: z.nullable(entry),
      lineage,
      receipts: z.array(receiptSchema()),
      commits: z.array(z.object({ commit: z.string(), author: z.string(), time: z.string(), subject: z.string() })),
      changedOutside: z.nullable(z.boolean()),
    });
  },
  async run(workspace, { id: typed, scope }) {
    const wanted = typed.trim().toLowerCase();
    const shown = await show(workspace, { id: typed, scope }).catch((error: unknown) => {
      if (error instanceof EngramError && error.code === "not_found") return undefined;
      throw error;
    });
    const receipts = writesOf(workspace, shown?.entry.id, wanted);
    const [id = shown?.entry.id, rival] = new Set(receipts.map(({ entry }) => entry));
    if (!id)
      throw new EngramError("not_found", `No entry or receipt has the id "${typed}".`, "See `engram list --all`.");
    if (rival) throw new EngramError("ambiguous", `"${typed}" names several deleted entries.`, "Type more of the id.");
    const { entry = null, lineage = { supersedes: [], supersededBy: [] } } = shown ?? {};
    return {
      id,
      entry,
      lineage,
      receipts,
      commits: entry?.scope === "project" ? await commitsOf(id, entry.path) : [],
      changedOutside: receipts.length > 0 ? changedOutside(receipts, entry) : null,
    };
  },
});

/** From both chains, as an entry can have moved. */
function writesOf(workspace: Workspace, entry: string | undefined, typed: string): Write[] {
  const isWanted = (id: string): boolean => id.startsWith(typed) || id.endsWith(typed);
  const writes: Write[] = [];
  for (const { scope } of storesToRead(workspace, "all")) {
    for (const receipt of readReceipts(chainPath(workspace, scope), { entry })) {
      if (receipt.kind === "write" && isWanted(String(receipt.entry))) writes.push(receipt);
    }
  }
  return writes.sort((a, b) => Date.parse(a.time) - Date.parse(b.time));
}

/** True when a write found other text than the one before it left, or the file is not as the last one left it. */
function changedOutside(receipts: Write[], entry: { scope: Scope; path: string } | null): boolean {
  const file = entry && readTextFile(entry.path, LIMITS.entryBytes);
  return SCOPES.some((scope) => {
    const own = receipts.filter((receipt) => receipt.scope === scope);
    const now = entry?.scope === scope && file && "text" in file ? contentHash(file.text) : undefined;
    return own.some(({ after }, at) => after !== (at + 1 < own.length ? own[at + 1]?.before : now));
  });
}

async function commitsOf(id: string, path: string) {
  const format = ["--no-show-signature", "--format=%H%x00%an%x00%aI%x00%s"];
  // Every name that begins with the id, since a new title renames the file.
  const names = basename(path).startsWith(`${id}-`) ? `:(glob)${id}-*` : `:(literal)${basename(path)}`;
  const { stdout } = await runGit(dirname(path), ["log", "--no-follow", "--reverse", ...format, "--", names]);
  return stdout
    .split("\n")
    .filter(Boolean)
    .map((line) => {
      const [commit = "", author = "", time = "", subject = ""] = line.split("\0");
      return { commit, author, time, subject };
    });
}
