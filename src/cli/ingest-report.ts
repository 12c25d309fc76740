import { SHORT_ID_LENGTH } from "../catalog/layout.ts";
import { ALL_SCOPES } from "../entry/fields.ts";
import type { ingest } from "../operations/ingest/ingest.ts";
import { isMemory } from "../store/stores.ts";
import { counted } from "../text/printable.ts";
import { type Call, lines, note, present } from "./command.ts";

export type Ingested = Awaited<ReturnType<typeof ingest>>;

const MOST_SOURCES_NAMED = 3;

/** The entries on stdout, under their sources, and the rest on stderr. Gives whether every source was read. */
export async function presentIngest(call: Call<{ dryRun?: boolean }>, result: Ingested): Promise<boolean> {
  const { added, skipped, failed } = result;
  const { dryRun } = call.options;
  await present(call, result, (style) =>
    lines(
      added.flatMap(({ source, id, title, type, scope, supersedes }, at) => {
        const facts = [type, scope, ...(supersedes ? [`replaces ${supersedes.slice(-SHORT_ID_LENGTH)}`] : [])].join(
          ", ",
        );
        const cells = [
          dryRun ? "" : style.id(id.slice(-SHORT_ID_LENGTH)),
          style.strong(title),
          style.faint(facts),
        ].filter(Boolean);
        return [...(source === added[at - 1]?.source ? [] : [style.plain(source)]), `  ${cells.join("  ")}`];
      }),
    ),
  );
  for (const reason of new Set(skipped.map((each) => each.reason))) {
    const own = skipped.filter((each) => each.reason === reason);
    const names = [...new Set(own.map(({ source }) => source))];
    const more = names.length > MOST_SOURCES_NAMED ? ` and ${names.length - MOST_SOURCES_NAMED} more` : "";
    note(call, `Skipped ${own.length} (${names.slice(0, MOST_SOURCES_NAMED).join(", ")}${more}): ${reason}.`);
  }
  for (const { message, hint = "" } of failed) note(call, `error: ${message} ${hint}`);
  for (const scope of ALL_SCOPES) {
    const count = added.filter((each) => each.scope === scope).length;
    const place = isMemory(scope) ? `${scope} memory` : `the ${scope}`;
    const next = scope === "inbox" && !dryRun ? " Review with: engram inbox accept" : "";
    if (count > 0)
      note(call, `${dryRun ? "Would add" : "Added"} ${counted(count, "entry", "entries")} to ${place}.${next}`);
  }
  if (added.length === 0) note(call, "Nothing was added.");
  return failed.length === 0;
}
