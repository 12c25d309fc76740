import type { Catalog } from "../catalog/catalog.ts";
import { entriesWhere } from "../catalog/columns.ts";
import { rowsWithId } from "../catalog/ids.ts";
import { idTailHash, SHORT_ID_LENGTH } from "../catalog/layout.ts";
import { stateOf } from "../catalog/lifecycle.ts";
import { hash32 } from "../text/hash.ts";
import { addTo } from "../text/lists.ts";
import { fileKey, idInName, nameKey } from "../text/wikilinks.ts";

/** Finds the entries that links name, from the catalog's columns. Links never cross stores. */
export class Resolver {
  private readonly catalog: Catalog;
  private readonly known = new Map<string, number[]>();
  private aliases?: Map<string, number[]>;

  constructor(catalog: Catalog) {
    this.catalog = catalog;
  }

  /** What `target`, written in the entry at `from`, can mean. None is a dead link, and several an ambiguous one. */
  resolve(from: number, target: string): number[] {
    const store = this.catalog.store(from);
    const key = `${store.entries}\0${target}`;
    const rows = this.known.get(key) ?? this.lookUp(target, (row) => this.catalog.store(row) === store);
    this.known.set(key, rows);
    return rows;
  }

  private lookUp(target: string, inStore: (row: number) => boolean): number[] {
    const { catalog } = this;
    const [name, file] = [nameKey(target), fileKey(target)];
    const ways = [
      () => rowsWithId(catalog, name),
      () => entriesWhere(catalog, "fileKey", hash32(file)).filter((row) => fileKey(catalog.name(row)) === file),
      () =>
        entriesWhere(catalog, "titleKey", hash32(name)).filter((row) => nameKey(catalog.summary(row).title) === name),
      () => this.withAlias(name),
      () => rowsWithId(catalog, idInName(target) ?? ""),
      () =>
        name.length < SHORT_ID_LENGTH
          ? []
          : entriesWhere(catalog, "idTail", idTailHash(name)).filter((row) => catalog.summary(row).id.endsWith(name)),
    ];
    for (const way of ways) {
      const rows = way().filter(inStore);
      // A successor often keeps the title of the entry that it replaced.
      const active = rows.length > 1 ? rows.filter((row) => stateOf(catalog, row) === "active") : rows;
      if (rows.length > 0) return active.length > 0 ? active : rows;
    }
    return [];
  }

  private withAlias(name: string): number[] {
    if (!this.aliases) {
      this.aliases = new Map();
      for (const [row, aliases] of this.catalog.facet("aliases")) {
        for (const alias of new Set(aliases.map(nameKey))) addTo(this.aliases, alias, row);
      }
    }
    return this.aliases.get(name) ?? [];
  }
}
