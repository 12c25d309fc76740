import { formatSpec } from "../../anchors/anchor.ts";
import { FIELD_NAMES } from "../../entry/fields.ts";
import { show } from "../../operations/show.ts";
import { type CommandDefinition, lines, present } from "../command.ts";
import { asOfFlag, idArgument, lookupScopeFlag } from "../flags.ts";
import type { Style } from "../style.ts";

const LABEL_WIDTH = 15;

export const command: CommandDefinition<Omit<Parameters<typeof show>[1], "id">> = {
  declare: (command) =>
    command
      .addArgument(idArgument())
      .addOption(asOfFlag())
      .addOption(
        Object.assign(lookupScopeFlag(), { description: "which memory; by default the project's, then personal" }),
      ),
  output: show.output,
  showsEntries: true,
  async run(call) {
    const result = await show.unchecked(call.workspace, { ...call.options, id: call.args[0] ?? "" });
    await present(call, result, (style) => renderEntry(result, style));
  },
};

export function renderEntry(shown: Awaited<ReturnType<typeof show>>, style: Style, omitted: string[] = []): string {
  const { entry, state, lineage, anchorState, staleAnchors = [] } = shown;
  const mark = anchorState ? `code ${anchorState}` : state;
  const fields = FIELD_NAMES.filter(
    (name) => name !== "title" && name !== "anchors" && (name !== "supersedes" || lineage.supersedes.length === 0),
  );
  const rows: [string, string][] = [
    ...fields.map((name): [string, string] => [name, valueText(entry[name])]),
    ...(entry.anchors ?? []).map((anchor): [string, string] => ["anchor", formatSpec(anchor)]),
    ...staleAnchors.map((text): [string, string] => ["stale", text]),
    ...lineage.supersedes.map(({ id, title }): [string, string] => ["supersedes", `${id} ${title}`]),
    ...lineage.supersededBy.map(({ id, title }): [string, string] => ["superseded by", `${id} ${title}`]),
    ["lineage", lineage.cut ? "goes on; show the furthest of these for more" : ""],
    ["path", entry.path],
  ];
  return lines([
    style.strong(entry.title) + (mark === "active" ? "" : ` ${style.warning(`(${mark})`)}`),
    ...rows
      .filter(([name, value]) => value && !omitted.includes(name))
      .map(([name, value]) => style.faint(name.padEnd(LABEL_WIDTH)) + style.plain(value)),
    ...(entry.body ? ["", style.plain(entry.body)] : []),
  ]);
}

function valueText(value: unknown): string {
  if (Array.isArray(value)) return value.map(valueText).join(", ");
  return typeof value === "object" ? JSON.stringify(value) : String(value ?? "");
}
