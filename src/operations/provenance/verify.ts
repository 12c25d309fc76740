import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import * as z from "zod/mini";
import { SCOPES } from "../../entry/fields.ts";
import { EngramError } from "../../errors.ts";
import { chainPath } from "../../provenance/chain.ts";
import { verifySealed } from "../../provenance/seals.ts";
import { storesToRead } from "../../store/stores.ts";
import { defineOperation } from "../operation.ts";
import { described, readScope } from "../shapes.ts";

/** Checks each chain, and its seals. */
export const verifyReceipts = defineOperation({
  input: z.strictObject({ scope: readScope(), file: described(z.string(), "An exported chain to check instead.") }),
  output: () =>
    z.object({
      ok: z.boolean(),
      chains: z.array(
        z.object({
          scope: z.enum(SCOPES),
          path: z.string(),
          ok: z.boolean(),
          head: z.object({ seq: z.int(), hash: z.string() }),
          bad: z.optional(z.object({ line: z.int(), seq: z.int(), cause: z.string(), message: z.string() })),
          torn: z.object({ count: z.int(), lines: z.array(z.int()) }),
          seals: z.array(z.object({ file: z.string(), state: z.string(), message: z.string() })),
        }),
      ),
    }),
  async run(workspace, { scope = "all", file }) {
    const exported = file === undefined ? undefined : resolve(workspace.cwd, file);
    if (exported && !existsSync(exported)) throw new EngramError("not_found", `${exported} does not exist.`);
    const stores = storesToRead(workspace, scope).slice(0, exported ? 1 : undefined);
    const chains = stores.map((store) => {
      const path = exported ?? chainPath(workspace, store.scope);
      return { scope: store.scope, path, ...verifySealed(path, join(store.folder, "seals")) };
    });
    return { ok: chains.every(({ ok }) => ok), chains };
  },
});
