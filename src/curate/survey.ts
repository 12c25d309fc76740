import type { Catalog } from "../catalog/catalog.ts";
import { select } from "../catalog/select.ts";
import { inNameOrder, type LinkGraph, linkGraph } from "../links/graph.ts";
import type { Store } from "../store/stores.ts";
import type { Workspace } from "../store/workspace.ts";
import { judgePairs, type Pair } from "./pairs.ts";

/** One store as the steps see it. What several of them need is worked out once. */
export class Survey {
  readonly workspace: Workspace;
  readonly store: Store;
  readonly catalog: Catalog;
  /** The active entries that an agent may see, in name order. */
  readonly rows: number[];
  private readonly members: Set<number>;
  private linked?: LinkGraph;
  private judged?: Pair[];

  constructor(workspace: Workspace, store: Store, catalog: Catalog) {
    this.workspace = workspace;
    this.store = store;
    this.catalog = catalog;
    this.rows = inNameOrder(catalog, select(catalog).rows());
    this.members = new Set(this.rows);
  }

  has(row: number): boolean {
    return this.members.has(row);
  }

  get links(): LinkGraph {
    this.linked ??= linkGraph(this.catalog, this.rows);
    return this.linked;
  }

  get pairs(): Pair[] {
    this.judged ??= judgePairs(this.catalog, this.rows);
    return this.judged;
  }
}
