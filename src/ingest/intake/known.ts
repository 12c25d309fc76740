import type { Catalog } from "../../catalog/catalog.ts";
import { rowsWhere } from "../../catalog/columns.ts";
import { successorsOf } from "../../catalog/lifecycle.ts";
import type { Scope } from "../../entry/fields.ts";
import { readPart, type SourcePart } from "../../entry/source-record.ts";
import { addTo, compareText } from "../../text/lists.ts";
import { contentHashOf } from "./draft.ts";

/** An entry of the inbox or of memory. */
export interface Held {
  row: number;
  id: string;
  scope: Scope;
  part?: SourcePart;
}

/** What earlier ingests left. It is all read from the entries, so a teammate's clone knows it too. */
export class Known {
  readonly catalog: Catalog;
  private readonly parts = new Map<number, SourcePart>();
  private readonly bySource = new Map<string, Held[]>();
  private readonly byContent = new Map<string, Held>();
  private readonly byId = new Map<string, Held[]>();
  private readonly rejected: Set<string>;

  /** `project` is this project's mark: what another's files left in personal memory does not count. */
  constructor(catalog: Catalog, project: string, rejections: string[]) {
    this.catalog = catalog;
    this.rejected = new Set(
      rejections.map(readPart).flatMap(({ source, content }) => [`${source}.${content}`, content]),
    );
    for (const [row, text] of catalog.facet("sourcePart")) this.parts.set(row, readPart(text));
    // By id, so that no choice depends on how the cache numbers its rows.
    const all = rowsWhere(catalog.live, 1).map((row) => this.at(row));
    for (const held of all.sort((a, b) => compareText(a.id, b.id))) {
      addTo(this.byId, held.id, held);
      if (!held.part || (held.scope === "personal" && (held.part.project ?? project) !== project)) continue;
      addTo(this.bySource, held.part.source, held);
      if (successorsOf(catalog, held.row).length === 0) this.byContent.set(held.part.content, held);
    }
  }

  from(source: string): Held[] {
    return this.bySource.get(source) ?? [];
  }

  /** One that says this, from any source. */
  saying(content: string): Held | undefined {
    return this.byContent.get(content);
  }

  withId(id: string | undefined): Held[] {
    return (id && this.byId.get(id)) || [];
  }

  /** Without `source`, from any. */
  wasRejected(content: string, source?: string): boolean {
    return this.rejected.has(source ? `${source}.${content}` : content);
  }

  /** The entry and all that replaced it, in order. */
  lineage(start: Held): Held[] {
    const rows = new Set([start.row]);
    for (const row of rows) for (const next of successorsOf(this.catalog, row)) rows.add(next);
    return [...rows].map((row) => this.at(row));
  }

  /** Whether a person has changed an ingested entry, or has written this one to replace it. */
  isPersonsWork({ row, part }: Held): boolean {
    const entry = this.catalog.entry(row);
    if (part) return contentHashOf(entry) !== part.content;
    return this.withId(entry.supersedes).some((earlier) => earlier.part);
  }

  private at(row: number): Held {
    const { catalog } = this;
    return { row, id: catalog.ids()[row] as string, scope: catalog.store(row).scope, part: this.parts.get(row) };
  }
}
