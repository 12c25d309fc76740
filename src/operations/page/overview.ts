import { basename } from "node:path";
import * as z from "zod/mini";
import { readCatalog } from "../../catalog/catalog.ts";
import { countTags, select } from "../../catalog/select.ts";
import { SCOPES } from "../../entry/fields.ts";
import { storesToRead } from "../../store/stores.ts";
import { commonestFirst } from "../../text/lists.ts";
import { defineOperation } from "../operation.ts";
import { readScope } from "../shapes.ts";

/** What there is to filter by: the stores in reach, and their tags with the commonest first. */
export const overview = defineOperation({
  input: z.strictObject({ scope: readScope() }),
  output: () => z.object({ name: z.string(), scopes: z.array(z.enum(SCOPES)), tags: z.array(z.string()) }),
  async run(workspace, { scope = "all" }) {
    const stores = storesToRead(workspace, scope);
    const counts = await readCatalog(workspace, stores, (catalog) => countTags(catalog, select(catalog).mask));
    return {
      name: workspace.project ? basename(workspace.project.root) : "Personal memory",
      scopes: stores.map((store) => store.scope),
      tags: commonestFirst(counts).map(([tag]) => tag),
    };
  },
});
