import type { Route } from "./route.ts";

/** One tab of the page. */
export interface View {
  element: HTMLElement;
  /** Fetches what the route asks for. It is not called when only the open entry changes. */
  load(route: Route): Promise<void>;
  /** Drops what it keeps between loads, after a write. */
  forget?(): void;
  /** Marks the open entry. */
  select(route: Route): void;
  /** Moves to the next or the previous entry. */
  step(by: 1 | -1): void;
  /** What to show beside it for the open entry. */
  detail(id: string, route: Route): Promise<HTMLElement>;
}
