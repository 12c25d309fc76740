import type { Catalog } from "../catalog/catalog.ts";
import { select } from "../catalog/select.ts";
import { inNameOrder, type LinkGraph, linkGraph } from "../links/graph.ts";
import { type Rewording, rewordings } from "../models/rewordings.ts";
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
  private reworded?: Rewording[];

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

  /** Lets `pairs` count entries that mean the same in other words, if search by meaning is on. Gives its warnings. */
  async compareMeanings(): Promise<string[]> {
    const { pairs, warnings } = await rewordings(this.workspace, this.catalog, this.rows);
    this.reworded = pairs;
    return warnings;
  }

  get pairs(): Pair[] {
    this.judged ??= judgePairs(this.catalog, this.rows, this.reworded);
    return this.judged;
  }
}
