import { ALL_SCOPES, type EntryType, type MemoryScope, SCOPES, type Scope, TYPES } from "../../entry/fields.ts";

export const VIEWS = ["entries", "graph", "review", "inbox"] as const;
export type ViewName = (typeof VIEWS)[number];

/** All that is on screen, kept in the address so that links, reloading and Back work. */
export interface Route {
  view: ViewName;
  query?: string;
  scope?: MemoryScope;
  type?: EntryType;
  tag?: string;
  all?: "1";
  /** The open entry, and its store. */
  id?: string;
  in?: Scope;
}

export function currentRoute(): Route {
  const fields = new URLSearchParams(location.hash.slice(1));
  const text = (name: string): string | undefined => fields.get(name) || undefined;
  const oneOf = <T>(name: string, choices: readonly T[]): T | undefined => choices.find((each) => each === text(name));
  return {
    view: oneOf("view", VIEWS) ?? "entries",
    query: text("query"),
    scope: oneOf("scope", SCOPES),
    type: oneOf("type", TYPES),
    tag: text("tag"),
    all: oneOf("all", ["1"] as const),
    id: text("id"),
    in: oneOf("in", ALL_SCOPES),
  };
}

export function addressOf(changes: Partial<Route>): string {
  const fields = Object.entries({ ...currentRoute(), ...changes }).filter(([, value]) => value);
  return `#${new URLSearchParams(fields)}`;
}

/** The address of an entry. The review queue and the inbox show only their own, so links lead out of them. */
export function entryAddress({ id, scope }: { id: string; scope: Scope }): string {
  return addressOf({ view: currentRoute().view === "graph" ? "graph" : "entries", id, in: scope });
}

/** Takes effect at once. The browser's own navigation comes a moment later, when the next key may have been pressed. */
export function go(address: string, how: "pushState" | "replaceState" = "pushState"): void {
  if (address !== location.hash) history[how](null, "", address);
  dispatchEvent(new Event("hashchange"));
}

/** Changes the route without a new step in the history. */
export function adjustRoute(changes: Partial<Route>): void {
  go(addressOf(changes), "replaceState");
}

export function followOwnLinks(): void {
  document.addEventListener("click", (event) => {
    const address = event.target instanceof Element && event.target.closest("a[href^='#']")?.getAttribute("href");
    if (!address || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(address);
  });
}

/** Only the inbox tab shows entries of any other store. */
export function memoryOf(scope: Scope | undefined): MemoryScope {
  return scope === "personal" ? "personal" : "project";
}

export function filtersOf({ query = "", scope, type, tag, all }: Route) {
  return { query, scope: scope ?? ("all" as const), type, tags: tag ? [tag] : [], all: all === "1" };
}
