import type { Output } from "../calls.ts";
import { fill, h, turns } from "./dom.ts";
import { entriesView } from "./entries-view.ts";
import { filterBar } from "./filter-bar.ts";
import { graphView } from "./graph-view.ts";
import { inboxQueue } from "./inbox-queue.ts";
import { keysDialog, listenForKeys } from "./keys.ts";
import { empty, failure, toasts } from "./parts.ts";
import { queueView } from "./queue-view.ts";
import { reviewQueue } from "./review-queue.ts";
import { addressOf, adjustRoute, currentRoute, followOwnLinks, type Route, VIEWS, type ViewName } from "./route.ts";
import type { Source } from "./source.ts";
import type { View } from "./view.ts";

const CLOSED = { id: undefined, in: undefined };

/** Builds the page, and keeps it in step with the address. */
export function startShell(source: Source, overview: Output<"overview">, theme: HTMLElement): void {
  const counters = { review: h("span", { class: "counter" }), inbox: h("span", { class: "counter" }) };
  const entries = entriesView(source, changed);
  const views: Partial<Record<ViewName, View>> = {
    entries,
    graph: graphView(source, overview.scopes[0] ?? "project", changed),
  };
  if (source.call) {
    views.review = queueView(reviewQueue(source, source.call, changed), counters.review, changed);
    views.inbox = queueView(inboxQueue(source.call, overview.scopes, changed), counters.inbox, changed);
  }
  const tabs = VIEWS.filter((name) => views[name]).map((name, at) => {
    const counter = (name === "review" || name === "inbox") && counters[name];
    return {
      name,
      link: h("a", { "data-key": at + 1 }, name.charAt(0).toUpperCase() + name.slice(1), counter && [" ", counter]),
    };
  });
  const [filters, keys] = [filterBar(overview), keysDialog()];
  const content = h("div", { class: "content" });
  const close = h("button", { type: "button", class: "close", click: () => adjustRoute(CLOSED) }, "← Back");
  const detail = h("section", { class: "detail", tabindex: -1, "aria-label": "Entry" }, close, content);
  const master = h(
    "div",
    { class: "master" },
    filters.element,
    Object.values(views).map(({ element }) => element),
  );
  const main = h("main", {}, master, detail);
  const help = h(
    "button",
    {
      type: "button",
      class: "icon",
      "aria-label": "Keys",
      title: "Keys",
      "data-key": "?",
      click: () => keys.showModal(),
    },
    "?",
  );
  const brand = h("h1", {}, "engram", h("span", {}, overview.name));
  fill(
    document.body,
    h(
      "header",
      {},
      brand,
      h(
        "nav",
        {},
        tabs.map(({ link }) => link),
      ),
      theme,
      help,
    ),
    main,
    toasts,
    keys,
  );
  document.title = `${overview.name} · engram`;

  const viewOf = ({ view }: Route): View => views[view] ?? entries;
  const nextTurn = turns();
  let loaded = Promise.resolve();
  let shown = { list: "", detail: "" };

  function render(): void {
    const route = currentRoute();
    const view = viewOf(route);
    const hadFocus = detail.contains(document.activeElement);
    for (const { name, link } of tabs) {
      link.href = addressOf({
        view: name,
        ...((name === "review" || name === "inbox" || route.view === "inbox") && CLOSED),
      });
      link.ariaCurrent = views[name] === view ? "page" : null;
    }
    for (const each of Object.values(views)) each.element.hidden = each !== view;
    filters.element.hidden = view !== entries && view !== views.graph;
    filters.show(route);
    main.className = `${view === views.graph ? "wide" : ""} ${route.id ? "open" : ""}`;

    const wanted = { list: addressOf(CLOSED), detail: `${route.view} ${route.in} ${route.id}` };
    if (wanted.list !== shown.list) loaded = view.load(route);
    view.select(route);
    if (wanted.detail !== shown.detail) void showDetail(view, route, hadFocus);
    shown = wanted;
  }

  async function showDetail(view: View, route: Route, hadFocus: boolean): Promise<void> {
    const isCurrent = nextTurn();
    const element = route.id
      ? await view.detail(route.id, route).catch(failure)
      : empty("Choose an entry", "Press j and k to move, / to search, and ? for every key.");
    if (!isCurrent()) return;
    const keepsFocus =
      hadFocus && (detail.contains(document.activeElement) || document.activeElement === document.body);
    fill(content, element);
    detail.scrollTop = 0;
    if (keepsFocus) (route.id ? detail : view.element.querySelector<HTMLElement>("[tabindex='0']"))?.focus();
  }

  function countQueues(): void {
    const route = currentRoute();
    for (const queue of [views.review, views.inbox]) if (queue !== viewOf(route)) void queue?.load(route);
  }

  function changed(): void {
    views.graph?.forget?.();
    shown = { list: "", detail: "" };
    render();
    countQueues();
  }

  addEventListener("hashchange", render);
  followOwnLinks();
  listenForKeys((by) => loaded.then(() => viewOf(currentRoute()).step(by)), detail);
  render();
  countQueues();
}
