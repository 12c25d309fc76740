import type { Marks } from "../anchors/entries.ts";
import type { Catalog } from "../catalog/catalog.ts";
import { shortId } from "../catalog/ids.ts";
import { inert } from "./frame.ts";

/** Text for an agent, with the rows that it shows and a count of those that it leaves out. */
export interface Delivery {
  text: string;
  rows: number[];
  omitted: number;
}

export interface Budget {
  bytes: number;
  entries: number;
  /** The entries whose labels must also find room to say that their code has changed. */
  marks?: Marks;
}

/** Describes entries to an agent the same way in every delivery. */
export class Describer {
  readonly catalog: Catalog;
  private readonly ids = new Map<number, string>();
  private readonly mixesScopes: boolean;
  private readonly marks: Marks | undefined;

  constructor(catalog: Catalog, marks?: Marks) {
    this.marks = marks;
    this.catalog = catalog;
    this.mixesScopes = catalog.parts.some(({ store }) => store.scope !== "project");
  }

  shortId(row: number): string {
    const id = this.ids.get(row) ?? shortId(this.catalog, row, this.catalog.summary(row).id);
    this.ids.set(row, id);
    return id;
  }

  /** Such as `[x7k9m4t8] Use pnpm (decision, 2027-01-02)`. A heading that names the type makes it needless here. */
  label(row: number, withType = true): string {
    const { title, type, scope, updated } = this.catalog.summary(row);
    const facts = [...(withType ? [type] : []), ...(this.mixesScopes ? [scope] : []), updated.slice(0, 10)];
    if (this.marks?.has(row)) facts.push(`code ${this.marks.get(row)}`);
    return `[${this.shortId(row)}] ${inert(title)} (${facts.join(", ")})`;
  }
}

export function omittedLine(omitted: number): string {
  return `${omitted} more not shown. Find them: engram search <words>\n`;
}
