import type { MemoryScope } from "../../entry/fields.ts";
import type { Entry } from "../../entry/schema.ts";
import type { Brief } from "../../operations/shapes.ts";
import type { CallName, Input, Output } from "../calls.ts";
import { remembered } from "./remembered.ts";

export type Call = <Name extends CallName>(name: Name, input: Input<Name>) => Promise<Output<Name>>;
export type Named = { id: string; scope: MemoryScope };
export type Hit = Brief & { snippet?: string };
export type Shown = Partial<Omit<Output<"show">, "entry">> &
  Output<"linkTargets"> & { entry: Entry /** Whether its anchors were compared with the code. */; judged?: boolean };
export type Drawing = Omit<Output<"links">, "warnings">;

/** Where the page's data comes from: the server, or the exported file itself. */
export interface Source {
  overview(): Promise<Output<"overview">>;
  search(input: Input<"search">): Promise<{ total: number; results: Hit[]; warnings?: string[] }>;
  show(named: Named): Promise<Shown>;
  neighbours(named: Named): Promise<{ nodes: Brief[]; edges: Drawing["edges"] }>;
  graph(scope: MemoryScope, all: boolean): Promise<Drawing>;
  /** Absent when there is no server, and so nothing can be changed. */
  call?: Call;
}

export function serverSource(): Source {
  const given = (): string | undefined => new URLSearchParams(location.hash.slice(1)).get("token") ?? undefined;
  const token = remembered("token", given());
  if (given()) history.replaceState(null, "", "/");
  // After a restart on the same port, the new link differs only in its fragment, which loads nothing.
  addEventListener("hashchange", () => given() && location.reload());

  const call: Call = async (name, input) => {
    const request = { method: "POST", headers: { Authorization: `Bearer ${token}` }, body: JSON.stringify(input) };
    const response = await fetch(`/api/${name}`, request).catch(() => {
      throw new Error("engram does not answer. Run `engram ui` again, and open the new link.");
    });
    const answer = await response.json();
    if (!response.ok) throw new Error([answer.message, answer.hint].filter(Boolean).join(" "));
    return answer;
  };
  return {
    call,
    overview: () => call("overview", {}),
    search: (input) => call("search", { ...input, query: withOpenEnd(input.query) }),
    show: async (named) => {
      const shown = await call("show", named);
      return {
        ...shown,
        judged: true,
        ...(shown.entry.body.includes("[[") ? await call("linkTargets", named) : { targets: [] }),
      };
    },
    neighbours: (named) => call("links", named),
    graph: (scope, all) => call("links", { scope, all }),
  };
}

/** The last word may be half typed, so it also counts as a prefix. A query with operators is left as it is. */
function withOpenEnd(query: string): string {
  const last = /(?:^|\s)([\p{L}\p{N}]{2,})$/u.exec(query)?.[1];
  return last && !/["*:]|\b(?:AND|OR)\b/.test(query) ? `${query} ${last}*` : query;
}
