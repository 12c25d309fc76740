import { existsSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { withChainLock } from "../../provenance/chain.ts";
import { createSeal } from "../../provenance/seals.ts";
import { writeFileAtomic } from "../../store/atomic-file.ts";
import { prepareCache } from "../../store/scratch.ts";
import { storeToWrite } from "../../store/stores.ts";
import { defineOperation } from "../operation.ts";
import { writeScope } from "../shapes.ts";

/** Writes the chain's head to a new file, to be committed. A head that is already sealed keeps its file. */
export const sealReceipts = defineOperation({
  input: z.strictObject({ scope: writeScope() }),
  output: () => z.object({ path: z.string(), receipts: z.int(), hash: z.string() }),
  async run(workspace, { scope }) {
    const store = storeToWrite(workspace, scope);
    const folder = join(store.folder, "seals");
    return withChainLock(workspace, store.scope, (chain) => {
      const { seal, name, text } = createSeal(chain, folder, workspace.now());
      const path = join(folder, name);
      if (!existsSync(path)) writeFileAtomic(path, text, prepareCache(store));
      return { path, receipts: seal.receipts, hash: seal.hash };
    });
  },
});
