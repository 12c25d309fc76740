import type { Catalog } from "../catalog/catalog.ts";
import { shortId } from "../catalog/ids.ts";
import { stateOf } from "../catalog/lifecycle.ts";
import type { Scope, TASK_STATES } from "../entry/fields.ts";

export interface Task {
  id: string;
  shortId: string;
  scope: Scope;
  title: string;
  brief: string;
  state: (typeof TASK_STATES)[number];
  evidence?: string;
  created: string;
  updated: string;
  path: string;
}

/** The open tasks, or with `all` the finished ones too, oldest first. A task that was retired while open is neither. */
export function tasksIn(catalog: Catalog, all = false): Task[] {
  return catalog
    .facet("task")
    .filter(([row, { state }]) => !catalog.hides(row) && (state === "open" ? stateOf(catalog, row) === "active" : all))
    .map(([row, task]) => {
      const { id, scope, title, body, created, updated } = catalog.entry(row);
      const path = catalog.path(row);
      return { id, shortId: shortId(catalog, row, id), scope, title, brief: body, ...task, created, updated, path };
    })
    .sort((a, b) => (a.created + a.id < b.created + b.id ? -1 : 1));
}
