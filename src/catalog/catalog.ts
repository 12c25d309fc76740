import { join } from "node:path";
import type { Scope } from "../entry/fields.ts";
import type { Entry } from "../entry/schema.ts";
import type { Store } from "../store/stores.ts";
import { readTrustOrNone } from "../store/trust.ts";
import type { Workspace } from "../store/workspace.ts";
import { compareText } from "../text/lists.ts";
import { dropSegment } from "./cache-folder.ts";
import { COLUMNS, type Column, type ColumnName, type Facets, type Summary, type Suspicion } from "./layout.ts";
import { CacheDamaged } from "./pieces.ts";
import { type Part, refresh } from "./refresh.ts";

/** A part, and the row of its first file. */
export interface PlacedPart extends Part {
  first: number;
}

/**
 * The one read path: gives `read` a view of the stores as they are on disk at this moment.
 * If the cache turns out to be damaged, `read` runs again on a rebuilt one, so it must not write.
 */
export async function readCatalog<T>(
  workspace: Workspace,
  stores: Store[],
  read: (catalog: Catalog) => Promise<T> | T,
): Promise<T> {
  for (let useCache = true; ; useCache = false) {
    const parts: Part[] = [];
    let damaged = false;
    try {
      // The large project store last: listing another after it would set V8 compiling that code again, for 16 ms.
      for (const store of stores.toReversed()) parts.unshift(...(await refresh(store, workspace, useCache)));
      return await read(new Catalog(parts, workspace));
    } catch (error) {
      damaged = error instanceof CacheDamaged;
      if (!damaged || !useCache) throw error;
    } finally {
      for (const { segment } of parts) {
        segment.close();
        if (damaged) dropSegment(segment.path);
      }
    }
  }
}

/** The files of one or more stores as numbered rows. The numbers depend on the cache: never order by them. */
export class Catalog {
  readonly parts: PlacedPart[] = [];
  readonly rows: number;
  /** 1 for each row that is a file on disk now. The others are outdated versions. */
  readonly live: Uint8Array;
  /** The time at which expiry is judged. */
  readonly now: number;
  private readonly columns = new Map<ColumnName, Column>();
  private readonly workspace: Workspace;
  private allIds?: string[];
  private untrusted?: Map<number, Suspicion>;

  constructor(parts: Part[], workspace: Workspace) {
    this.workspace = workspace;
    this.now = workspace.now();
    this.rows = parts.reduce((first, part) => {
      this.parts.push({ ...part, first });
      return first + part.live.length;
    }, 0);
    this.live = new Uint8Array(this.rows);
    for (const { live, first } of this.parts) this.live.set(live, first);
  }

  column(name: ColumnName): Column {
    let column = this.columns.get(name);
    if (!column) {
      const { kind, width } = COLUMNS[name];
      column = new kind(this.rows * width);
      for (const { segment, first } of this.parts) column.set(segment.column(name), first * width);
      this.columns.set(name, column);
    }
    return column;
  }

  /** The id of each row; empty for a file that cannot be read. */
  ids(): string[] {
    this.allIds ??= ([] as string[]).concat(...this.parts.map(({ segment }) => segment.ids()));
    return this.allIds;
  }

  /** False when no row has this field, which takes no reading to know. */
  has(name: keyof Facets): boolean {
    return this.parts.some(({ segment }) => name in segment.contents.facets);
  }

  /** The live rows that have this field, with its value. */
  facet<Name extends keyof Facets>(name: Name): [row: number, value: Facets[Name]][] {
    const found: [number, Facets[Name]][] = [];
    for (const { segment, live, first } of this.parts) {
      segment.facet(name).forEach((pair) => void (live[pair[0]] && found.push([first + pair[0], pair[1]])));
    }
    return found;
  }

  /** The entries that are kept from agents: those that tripped the scan, unless this user has trusted that very text. */
  withheld(): Map<number, Suspicion> {
    if (!this.untrusted) {
      const suspects = this.facet("suspicion");
      const trusted = suspects.length > 0 ? readTrustOrNone(this.workspace.home).content : {};
      this.untrusted = new Map(suspects.filter(([, { hash }]) => !Object.hasOwn(trusted, hash)));
    }
    return this.untrusted;
  }

  get forAgent(): boolean {
    return this.workspace.agent;
  }

  /** Whether the row's text must not reach this caller. */
  hides(row: number): boolean {
    return this.forAgent && this.withheld().has(row);
  }

  /** A view of one scope's rows, numbered afresh. */
  only(scope: Scope): Catalog {
    return new Catalog(
      this.parts.filter(({ store }) => store.scope === scope),
      this.workspace,
    );
  }

  store(row: number): Store {
    return this.partOf(row).store;
  }

  /** The file's path from its store's entries folder. */
  name(row: number): string {
    const { segment, first } = this.partOf(row);
    return segment.name(row - first);
  }

  /** Orders rows by file name, and then by scope. Within a segment that is the order of the rows. */
  compareNames(a: number, b: number): number {
    const { first, live, store } = this.partOf(a);
    if (b >= first && b < first + live.length) return a - b;
    return compareText(this.name(a), this.name(b)) || compareText(store.scope, this.store(b).scope);
  }

  path(row: number): string {
    return join(this.store(row).entries, this.name(row));
  }

  summary(row: number): Summary {
    const { segment, first } = this.partOf(row);
    return segment.summary(row - first);
  }

  body(row: number): string {
    const { segment, first } = this.partOf(row);
    return segment.body(row - first);
  }

  entry(row: number): Entry {
    const { gist: _, ...fields } = this.summary(row);
    return { ...fields, body: this.body(row) };
  }

  /** The hashes of the entry's stems, field after field. */
  sequence(row: number): Uint32Array {
    const { segment, first } = this.partOf(row);
    return segment.sequence(row - first);
  }

  private partOf(row: number): PlacedPart {
    let at = this.parts.length - 1;
    while ((this.parts[at] as PlacedPart).first > row) at--;
    return this.parts[at] as PlacedPart;
  }
}
