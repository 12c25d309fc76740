import { type MemoryScope, TYPES } from "../../entry/fields.ts";
import { counted } from "../../text/printable.ts";
import { fill, h, turns } from "./dom.ts";
import { storedEntry } from "./entry-pane.ts";
import { GraphCanvas } from "./graph-canvas.ts";
import type { Dot } from "./graph-layout.ts";
import { failure } from "./parts.ts";
import { adjustRoute, currentRoute, entryAddress, filtersOf, go, memoryOf, type Route } from "./route.ts";
import type { Drawing, Source } from "./source.ts";
import type { View } from "./view.ts";

const TOPIC_COLOURS = 10;
const COLOURINGS = {
  type: (dot: Dot): string => dot.type,
  topic: (dot: Dot): string => (dot.topic === null ? "faint" : `topic-${dot.topic % TOPIC_COLOURS}`),
};

/** One store's graph. What the search and the filters leave out fades, so that the shape stays. */
export function graphView(source: Source, firstScope: MemoryScope, changed: () => void): View {
  const canvas = new GraphCanvas((dot) => go(entryAddress(dot)));
  const status = h("div", { class: "count", "aria-live": "polite" });
  const legend = h("div", { class: "legend" });
  const colouring = h(
    "select",
    { "aria-label": "Colour by" },
    Object.keys(COLOURINGS).map((name) => h("option", { value: name }, `Colour by ${name}`)),
  );
  const nextTurn = turns();
  let fetched: { key: string; drawing: Promise<Drawing> } | undefined;
  let drawn: Drawing | undefined;
  let order: Dot[] = [];

  const recolour = (): void => {
    const byTopic = colouring.value === "topic";
    const { dots, topics } = canvas.picture;
    const groups = byTopic
      ? topics.slice(0, TOPIC_COLOURS)
      : TYPES.map((label) => ({ label, members: dots.filter(({ type }) => type === label) }));
    const colourOf = COLOURINGS[byTopic ? "topic" : "type"];
    const buttons = groups.map(({ label, members }) => {
      if (!members[0]) return undefined;
      const click = (): void =>
        byTopic ? canvas.fit(members) : adjustRoute({ type: currentRoute().type ? undefined : members[0]?.type });
      const button = h(
        "button",
        { type: "button", title: label, click },
        h("span", { class: "type" }, label),
        String(members.length),
      );
      button.style.setProperty("--colour", `var(--${colourOf(members[0])})`);
      return button;
    });
    fill(legend, buttons);
    canvas.update({ colourOf });
  };
  colouring.addEventListener("change", recolour);

  const select = ({ id }: Route): void => {
    const open = canvas.picture.dots.find((dot) => dot.id === id);
    canvas.update({ open });
    if (open) canvas.reveal(open);
  };

  const load = async (route: Route, isCurrent: () => boolean): Promise<void> => {
    const filters = { ...filtersOf(route), scope: route.scope ?? firstScope };
    const key = `${filters.scope} ${filters.all}`;
    if (fetched?.key !== key) {
      fetched = { key, drawing: source.graph(filters.scope, filters.all) };
      fill(status, "Finding links and topics…");
    }
    const drawing = await fetched.drawing;
    const hits = route.query || route.type || route.tag ? (await source.search(filters)).results : undefined;
    if (!isCurrent()) return;
    if (drawn !== drawing) {
      drawn = drawing;
      canvas.draw(drawing);
      recolour();
    }
    const { dots, lines } = canvas.picture;
    const byId = new Map(dots.map((dot) => [dot.id, dot]));
    order = hits?.flatMap(({ id }) => byId.get(id) ?? []) ?? dots;
    canvas.update({ matches: hits && new Set(hits.map(({ id }) => id)) });
    const entries = counted(dots.length, `${filters.scope} entry`, `${filters.scope} entries`);
    fill(status, hits && `${hits.length} of `, `${entries}, ${counted(lines.length, "link")}`);
    select(currentRoute());
  };

  const fit = h("button", { type: "button", click: () => canvas.fit(canvas.picture.dots) }, "Fit");
  return {
    element: h(
      "div",
      { class: "graph" },
      h("div", { class: "graph-tools" }, status, colouring, fit),
      canvas.element,
      legend,
    ),
    load: (route) =>
      load(route, nextTurn()).catch((error: unknown) => {
        fetched = undefined;
        fill(status, failure(error));
      }),
    forget() {
      fetched = undefined;
    },
    select,
    step(by) {
      const next = order[Math.max(0, order.findIndex(({ id }) => id === currentRoute().id) + by)];
      canvas.element.focus();
      if (next) adjustRoute({ id: next.id, in: next.scope });
    },
    detail: (id, route) => storedEntry(source, { id, scope: memoryOf(route.in) }, changed),
  };
}
