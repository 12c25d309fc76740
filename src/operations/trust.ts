import * as z from "zod/mini";
import { readCatalog } from "../catalog/catalog.ts";
import { requireRow } from "../catalog/ids.ts";
import { screen } from "../catalog/screen.ts";
import { EngramError } from "../errors.ts";
import { writeFileAtomic } from "../store/atomic-file.ts";
import { requireEntryFile } from "../store/entry-file.ts";
import { withStoreLocks } from "../store/lock.ts";
import { storeOf, storesToRead } from "../store/stores.ts";
import { readTrust, type Trust, trustPath } from "../store/trust.ts";
import type { Workspace } from "../store/workspace.ts";
import { approvalKey, isApproved } from "../tasks/approval.ts";
import { defineOperation } from "./operation.ts";
import { lookupScope } from "./shapes.ts";

// Not part of the library: trust is a person's yes on a terminal, given to the text that they were shown.

/** What a person must see before trusting an entry. */
export const inspectTrust = defineOperation({
  input: z.strictObject({ id: z.string(), scope: lookupScope() }),
  output: () =>
    z.object({
      id: z.string(),
      text: z.string(),
      rules: z.array(z.string()),
      hash: z.optional(z.string()),
      trusted: z.boolean(),
      evidence: z.optional(z.object({ command: z.string(), hash: z.string(), approved: z.boolean() })),
    }),
  run: (workspace, { id, scope = "all" }) =>
    readCatalog(workspace, storesToRead(workspace, scope), async (catalog) => {
      const row = requireRow(catalog, id);
      const store = catalog.store(row);
      // From one reading of the file, so that the hash is of the very text that is shown.
      const file = requireEntryFile(store, catalog.name(row));
      const { rules = [], hash } = (await screen(file, store.scope)) ?? {};
      const trusted = hash !== undefined && Object.hasOwn(readTrust(workspace.home).content, hash);
      const task = { id: file.entry.id, scope: store.scope, evidence: file.entry.task?.evidence };
      const evidence = task.evidence
        ? { command: task.evidence, hash: approvalKey(workspace, task), approved: isApproved(workspace, task) }
        : undefined;
      return { id: file.entry.id, text: file.text, rules, hash, trusted, evidence };
    }),
});

export const grantTrust = defineOperation({
  input: z.strictObject({ id: z.string(), hash: z.string(), of: z.optional(z.enum(["content", "evidence"])) }),
  output: () => z.object({}),
  run: (workspace, { id, hash, of = "content" }) =>
    updateTrust(workspace, (trust) => {
      trust[of][hash] = { id, trusted: new Date(workspace.now()).toISOString() };
    }),
});

export const revokeTrust = defineOperation({
  input: z.strictObject({ id: z.string() }),
  output: () => z.object({}),
  run: (workspace, { id }) =>
    updateTrust(workspace, ({ content, evidence }) => {
      for (const grants of [content, evidence])
        for (const [hash, grant] of Object.entries(grants)) if (grant.id === id) delete grants[hash];
    }),
});

function updateTrust(workspace: Workspace, change: (trust: Trust) => void): Promise<Record<string, never>> {
  if (workspace.agent) throw new EngramError("refused", "Only the user can change what is trusted.");
  const store = storeOf(workspace, "personal");
  return withStoreLocks([store], () => {
    const trust = readTrust(store.folder);
    change(trust);
    writeFileAtomic(trustPath(store.folder), `${JSON.stringify(trust, null, 2)}\n`, store.cache);
    return {};
  });
}
