import type { Catalog } from "../catalog/catalog.ts";
import { newId } from "../entry/id.ts";
import { patchEntry } from "../entry/patch.ts";
import type { Entry, Patch } from "../entry/schema.ts";
import { serializeEntry } from "../entry/serialize.ts";
import { requireEntryFile } from "../store/entry-file.ts";
import type { Store } from "../store/stores.ts";
import type { Change } from "../write/change.ts";

/**
 * The changes of one batch, gathered so that a file is written once. Tidying leaves `updated` alone, as it makes no
 * entry newer or truer.
 */
export class Draft {
  readonly catalog: Catalog;
  private readonly store: Store;
  private readonly patches = new Map<number, Patch>();
  private readonly additions: string[] = [];

  constructor(catalog: Catalog, store: Store) {
    this.catalog = catalog;
    this.store = store;
  }

  /** The entry with the changes so far. */
  entry(row: number): Entry {
    return { ...this.catalog.entry(row), ...this.patches.get(row) } as Entry;
  }

  patch(row: number, patch: Patch): void {
    this.patches.set(row, { ...this.patches.get(row), ...patch });
  }

  relate(row: number, ids: string[]): void {
    this.patch(row, { related: [...new Set([...(this.entry(row).related ?? []), ...ids])] });
  }

  /** Retires `loser` in favour of `keeper`. An entry names one predecessor, so any further one points forward instead. */
  supersede(keeper: number, loser: number): void {
    this.patch(loser, { status: "superseded" });
    if (this.entry(keeper).supersedes) this.relate(loser, [this.entry(keeper).id]);
    else this.patch(keeper, { supersedes: this.entry(loser).id });
  }

  isRetired(row: number): boolean {
    return Boolean(this.patches.get(row)?.status);
  }

  /** Adds an entry, and gives its id. With `model`, it starts as a copy of that one's file, unknown keys included. */
  add(fields: Patch & Pick<Entry, "title" | "body" | "type" | "tags">, model?: number): string {
    const stamp = new Date(this.catalog.now).toISOString();
    const fresh = { ...fields, id: newId(this.catalog.now), scope: this.store.scope, created: stamp, updated: stamp };
    this.additions.push(
      model === undefined ? serializeEntry(fresh as Entry) : patchEntry(this.fileAt(model).text, fresh),
    );
    return fresh.id;
  }

  /** New entries first, so that a crash never leaves an entry retired without its successor. */
  changes(): Change[] {
    const { store } = this;
    const edits = [...this.patches].map(([row, patch]): Change => {
      const before = this.fileAt(row);
      const action = patch.status === "superseded" ? "supersede" : "edit";
      return { action, store, before, text: patchEntry(before.text, patch), addsNoText: true };
    });
    return [
      ...this.additions.map((text): Change => ({ action: "add", store, text })),
      ...edits.sort((a, b) => Number(a.action === "supersede") - Number(b.action === "supersede")),
    ];
  }

  private fileAt(row: number) {
    return requireEntryFile(this.store, this.catalog.name(row));
  }
}
