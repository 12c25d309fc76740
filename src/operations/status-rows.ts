import { counted } from "../text/printable.ts";
import type { Status } from "./status.ts";

/** A status in words, for people and agents alike. A row with no label goes on from the one above. */
export function statusRows(status: Status): [label: string, text: string][] {
  const { scope, states, types, hubs, digest, delivered, curation } = status;
  const present = (counts: Record<string, number>): string =>
    Object.entries(counts)
      .flatMap(([name, count]) => (count > 0 ? `${count} ${name}` : []))
      .join(", ") || "none";
  const below = ({ shortId, title }: Status["delivered"]["latest"][number], more = ""): [string, string] => [
    "",
    `${shortId}  ${title}${more}`,
  ];
  const waiting = {
    stale: status.stale,
    "due for review": status.due,
    uncommitted: status.uncommitted,
    "in the inbox": status.inbox,
  };
  const last = curation.last ? `; last done ${curation.last.slice(0, 10)}` : "";
  return [
    ["entries", `${present(states)} (${scope})`],
    ["types", present(types)],
    ["waiting", present(waiting)],
    ["open tasks", String(status.openTasks)],
    ["digest", `${digest.bytes} of ${digest.budget} bytes; ${digest.shown} shown, ${digest.omitted} left out`],
    ["links", `${counted(status.orphans, "entry", "entries")} with none${hubs.length > 0 ? "; the hubs are" : ""}`],
    ...hubs.map((hub) => below(hub, ` (${hub.links})`)),
    ["delivered", `${counted(delivered.entries, "entry", "entries")} in the last ${delivered.days} days`],
    ...delivered.latest.map((entry) => below(entry)),
    ["curation", (curation.due ? `due: ${curation.reason}` : "not due") + last],
  ];
}
