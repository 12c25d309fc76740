import * as z from "zod/mini";
import { type Catalog, readCatalog } from "../../catalog/catalog.ts";
import { requireRow } from "../../catalog/ids.ts";
import { SHORT_ID_LENGTH } from "../../catalog/layout.ts";
import { edgesOf, type WrittenLink, writtenLinks } from "../../links/edges.ts";
import { Resolver } from "../../links/resolver.ts";
import { storesToRead } from "../../store/stores.ts";
import type { Workspace } from "../../store/workspace.ts";
import { fileKey, nameKey, wikilinksIn } from "../../text/wikilinks.ts";
import { edgeById, links } from "../links.ts";
import { defineOperation } from "../operation.ts";
import { briefOf, briefSchema, writeScope } from "../shapes.ts";

const input = z.strictObject({ id: z.string(), scope: writeScope() });

export const targetsSchema = () => z.array(z.object({ target: z.string(), id: z.string(), title: z.string() }));

/** Where the wikilinks in an entry's body lead. Dead and ambiguous ones are left out. */
export const linkTargets = defineOperation({
  input,
  output: () => z.object({ targets: targetsSchema() }),
  run: (workspace, named) =>
    readEntry(workspace, named, (catalog, row) => ({ targets: targetsOf(catalog, new Resolver(catalog), row) })),
});

/** An entry's direct links, both ways. Unlike `links` it finds no topics, so it suits every click. */
export const neighbours = defineOperation({
  input,
  output: () => z.object({ nodes: z.array(briefSchema()), edges: links.output().shape.edges }),
  run: (workspace, named) =>
    readEntry(workspace, named, (catalog, row) => {
      const near = writtenLinks(catalog).filter(mayTouch(catalog, row));
      const edges = edgesOf(catalog, near).filter(({ from, to }) => from === row || to === row);
      return {
        nodes: [...new Set(edges.flatMap(({ from, to }) => [from, to]))].map((end) => briefOf(catalog, end)),
        edges: edges.map((edge) => edgeById(catalog, edge)),
      };
    }),
});

/** Spares resolving the links that cannot concern the entry, which are nearly all. */
function mayTouch(catalog: Catalog, row: number): (link: WrittenLink) => boolean {
  const { id, title, aliases = [] } = catalog.summary(row);
  const [names, file] = [new Set([title, ...aliases].map(nameKey)), fileKey(catalog.name(row))];
  return ({ from, target }) => {
    const name = nameKey(target);
    return from === row || names.has(name) || name.includes(id.slice(-SHORT_ID_LENGTH)) || fileKey(target) === file;
  };
}

export function targetsOf(catalog: Catalog, resolver: Resolver, row: number) {
  return [...new Set(wikilinksIn(catalog.body(row)).map(({ target }) => target))].flatMap((target) => {
    const [found, rival] = resolver.resolve(row, target);
    if (found === undefined || rival !== undefined) return [];
    const { id, title } = catalog.summary(found);
    return { target, id, title };
  });
}

function readEntry<T>(
  workspace: Workspace,
  { id, scope }: z.infer<typeof input>,
  read: (catalog: Catalog, row: number) => T,
): Promise<T> {
  return readCatalog(workspace, storesToRead(workspace, scope), (catalog) => read(catalog, requireRow(catalog, id)));
}
