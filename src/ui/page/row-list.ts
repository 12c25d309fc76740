import { append, type Child, fill, h, turns } from "./dom.ts";
import { badges, date, failure } from "./parts.ts";
import { addressOf, currentRoute, go, type Route } from "./route.ts";
import type { Hit } from "./source.ts";

const PAGE_ROWS = 40;
const TAGS_SHOWN = 4;

type Fetch = (offset: number, limit: number) => Promise<{ total: number; results: Hit[]; warnings?: string[] }>;

/** Entries in a list that grows as it is scrolled, and is one stop for Tab. */
export class RowList {
  private readonly heading = h("div", { class: "count", "aria-live": "polite" });
  private readonly rows = h("ul");
  private readonly end = h("div", { class: "end" });
  readonly element = h("div", { class: "rows" }, this.heading, this.rows, this.end);
  private readonly nextTurn = turns();
  private more?: () => Promise<void>;

  constructor() {
    const grow = (seen: IntersectionObserverEntry[]): unknown => seen.at(-1)?.isIntersecting && this.more?.();
    new IntersectionObserver(grow, { root: this.element, rootMargin: "600px" }).observe(this.end);
  }

  async show(fetch: Fetch, describe: (total: number) => Child): Promise<void> {
    const isCurrent = this.nextTurn();
    const load = async (offset: number): Promise<void> => {
      this.more = undefined;
      try {
        const { total, results, warnings = [] } = await fetch(offset, PAGE_ROWS);
        if (!isCurrent()) return;
        if (offset === 0) {
          fill(
            this.heading,
            describe(total),
            warnings.map((text) => h("p", { class: "notice" }, text)),
          );
          fill(this.rows);
          this.element.scrollTop = 0;
        }
        append(this.rows, results.map(row));
        this.mark(currentRoute());
        if (offset + PAGE_ROWS < total) this.more = () => load(offset + PAGE_ROWS);
      } catch (error) {
        if (!isCurrent()) return;
        fill(this.heading, failure(error));
        fill(this.rows);
      }
    };
    await load(0);
  }

  mark({ id, in: scope }: Route): void {
    const links = this.links();
    const open = links.find(({ dataset }) => dataset.id === id && dataset.scope === scope);
    const closed = addressOf({ id: undefined, in: undefined });
    for (const link of links) {
      link.href = `${closed}&${new URLSearchParams({ id: link.dataset.id ?? "", in: link.dataset.scope ?? "" })}`;
      link.tabIndex = link === (open ?? links[0]) ? 0 : -1;
      link.ariaCurrent = link === open ? "true" : null;
    }
  }

  step(by: 1 | -1): void {
    const links = this.links();
    const focused = links.findIndex((link) => link.matches(":focus"));
    const open = links.findIndex((link) => link.ariaCurrent);
    const typing = document.activeElement instanceof HTMLInputElement;
    const next = links[typing ? 0 : Math.max(0, (focused === -1 ? open : focused) + by)];
    next?.focus();
    // On a narrow screen the entry would cover the list, so there it waits for Enter.
    if (next && !matchMedia("(width < 52rem)").matches) go(next.hash, "replaceState");
  }

  private links(): HTMLAnchorElement[] {
    return [...this.rows.querySelectorAll("a")];
  }
}

function row(hit: Hit): HTMLElement {
  const { id, scope, title, snippet, tags, updated, state } = hit;
  const link = h(
    "a",
    { class: state && "inactive", "data-id": id, "data-scope": scope },
    h("strong", { dir: "auto" }, title),
    snippet && h("p", { dir: "auto" }, snippet),
    h(
      "div",
      { class: "meta" },
      badges(hit),
      h(
        "span",
        { class: "tags" },
        tags.slice(0, TAGS_SHOWN).map((tag) => `#${tag} `),
      ),
      date(updated),
    ),
  );
  return h("li", {}, link);
}
