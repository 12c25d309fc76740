import { counted } from "../../text/printable.ts";
import { storedEntry } from "./entry-pane.ts";
import { empty } from "./parts.ts";
import { filtersOf, memoryOf } from "./route.ts";
import { RowList } from "./row-list.ts";
import type { Source } from "./source.ts";
import type { View } from "./view.ts";

export function entriesView(source: Source, changed: () => void): View {
  const list = new RowList();
  return {
    element: list.element,
    load: (route) =>
      list.show(
        (offset, limit) => source.search({ ...filtersOf(route), preview: true, offset, limit }),
        (total) => {
          if (total > 0) return counted(total, "entry", "entries");
          return route.query || route.type || route.tag || route.scope
            ? empty("Nothing matches", "Try other words, or fewer filters.")
            : empty("No entries yet", "Record the first with engram add.");
        },
      ),
    select: (route) => list.mark(route),
    step: (by) => list.step(by),
    detail: (id, route) => storedEntry(source, { id, scope: memoryOf(route.in) }, changed),
  };
}
