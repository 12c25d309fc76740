import * as z from "zod/mini";
import { type Catalog, readCatalog } from "../../catalog/catalog.ts";
import { requireRow } from "../../catalog/ids.ts";
import { Resolver } from "../../links/resolver.ts";
import { storesToRead } from "../../store/stores.ts";
import { wikilinksIn } from "../../text/wikilinks.ts";
import { defineOperation } from "../operation.ts";
import { writeScope } from "../shapes.ts";

export const targetsSchema = () => z.array(z.object({ target: z.string(), id: z.string(), title: z.string() }));

/** Where the wikilinks in an entry's body lead. Dead and ambiguous ones are left out. */
export const linkTargets = defineOperation({
  input: z.strictObject({ id: z.string(), scope: writeScope() }),
  output: () => z.object({ targets: targetsSchema() }),
  run: (workspace, { id, scope }) =>
    readCatalog(workspace, storesToRead(workspace, scope), (catalog) => ({
      targets: targetsOf(catalog, new Resolver(catalog), requireRow(catalog, id)),
    })),
});

export function targetsOf(catalog: Catalog, resolver: Resolver, row: number) {
  return [...new Set(wikilinksIn(catalog.body(row)).map(({ target }) => target))].flatMap((target) => {
    const [found, rival] = resolver.resolve(row, target);
    if (found === undefined || rival !== undefined) return [];
    const { id, title } = catalog.summary(found);
    return { target, id, title };
  });
}
