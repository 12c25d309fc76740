import { counted } from "../../text/printable.ts";
import { fill, h } from "./dom.ts";
import { type Action, actionBar, empty, toast } from "./parts.ts";
import { adjustRoute } from "./route.ts";
import { RowList } from "./row-list.ts";
import type { Hit } from "./source.ts";
import type { View } from "./view.ts";

/** A list of things to decide, one after the other. */
export interface Queue<Item extends Hit> {
  fetch(): Promise<Item[]>;
  whenEmpty: [title: string, advice: string];
  /** Each resolves to what should be said once it is done. */
  decisions(item: Item): (Omit<Action, "run"> & { run: () => Promise<string[]> })[];
  reasons?(item: Item): HTMLElement[];
  content(item: Item): Promise<HTMLElement>;
}

/** `counter` is the number on its tab. */
export function queueView<Item extends Hit>(queue: Queue<Item>, counter: HTMLElement, changed: () => void): View {
  const list = new RowList();
  let items = Promise.resolve<Item[]>([]);
  return {
    element: list.element,
    load() {
      items = queue.fetch();
      const fetched = items;
      return list.show(
        async (offset, limit) => ({
          total: (await fetched).length,
          results: (await fetched).slice(offset, offset + limit),
        }),
        (total) => {
          fill(counter, total > 0 && String(total));
          return total > 0 ? `${counted(total, "entry", "entries")} to decide on` : empty(...queue.whenEmpty);
        },
      );
    },
    select: (route) => list.mark(route),
    step: (by) => list.step(by),
    async detail(id, route) {
      const all = await items;
      const at = all.findIndex((each) => each.id === id && each.scope === route.in);
      const item = all[at];
      if (!item) return empty("Settled", "This one needs no decision any more.");
      const actions = queue.decisions(item).map((decision) => ({
        ...decision,
        async run() {
          toast((await decision.run()).join(" "));
          const next = all[at + 1] ?? all[at - 1];
          adjustRoute({ id: next?.id, in: next?.scope });
          changed();
        },
      }));
      return h(
        "div",
        {},
        h("div", { class: "decision-box" }, queue.reasons?.(item), actionBar(actions)),
        await queue.content(item),
      );
    },
  };
}
