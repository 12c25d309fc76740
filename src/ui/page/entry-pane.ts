import type { LinkKind } from "../../links/edges.ts";
import { append, type Child, h } from "./dom.ts";
import { editButton } from "./editor.ts";
import { renderEntry } from "./entry-view.ts";
import { date, entryLink, failure, section } from "./parts.ts";
import type { Call, Named, Source } from "./source.ts";

const WORDING: Partial<Record<LinkKind, [outward: string, inward: string]>> = {
  related: ["Related to", "Related from"],
  wikilink: ["Links to", "Linked from"],
  anchor: ["Same file as", "Same file as"],
};
const MOST_ROWS = 100;
/** An entry that is only passed on the way down a list does not ask for its links and history. */
const DWELL_MS = 150;

/** A stored entry. Its links and history take longer to find, and join it when they come. */
export async function storedEntry(source: Source, named: Named, changed: () => void): Promise<HTMLElement> {
  const { call } = source;
  const article = renderEntry(await source.show(named), call && editButton(call, named, changed));
  setTimeout(async () => {
    if (article.isConnected) append(article, await links(source, named).catch(failure));
    if (article.isConnected && call) append(article, await provenance(call, named).catch(failure));
  }, DWELL_MS);
  return article;
}

async function links(source: Source, named: Named): Promise<Child> {
  const { nodes, edges } = await source.neighbours(named);
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const rows = edges.flatMap(({ source: from, target, kind }): [string, Child][] => {
    const [other, wording] = from === named.id ? [target, WORDING[kind]?.[0]] : [from, WORDING[kind]?.[1]];
    const brief = byId.get(other);
    return brief && wording && [from, target].includes(named.id) ? [[wording, entryLink(brief)]] : [];
  });
  const more = rows.length - MOST_ROWS;
  return section("Links", [...rows.slice(0, MOST_ROWS), ["", more > 0 && `and ${more} more`]]);
}

async function provenance(call: Call, named: Named): Promise<Child> {
  const { receipts, commits, changedOutside } = await call("entryStory", named);
  const events = [
    ...receipts.map((receipt) => ({
      time: receipt.time,
      what: "operation" in receipt ? String(receipt.operation) : receipt.kind,
      who: [receipt.author, receipt.host && `in ${receipt.host}`].filter(Boolean).join(" "),
    })),
    ...commits.map(({ commit, author, time, subject }) => ({
      time,
      what: [h("code", {}, commit.slice(0, 8)), ` ${subject}`],
      who: author,
    })),
  ].sort((a, b) => Date.parse(b.time) - Date.parse(a.time));
  const more = events.length - MOST_ROWS;
  return section("Provenance", [
    ...events
      .slice(0, MOST_ROWS)
      .map(({ time, what, who }): [Child, Child] => [
        date(time),
        [what, who && h("span", { class: "faint" }, ` · ${who}`)],
      ]),
    ["", more > 0 && `and ${more} earlier`],
    ["", changedOutside && "The file was also changed without engram, such as by hand or by a pull."],
  ]);
}
