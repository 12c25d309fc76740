import type { LinkKind } from "../../links/edges.ts";
import { type Drawing, links } from "../../operations/links.ts";
import { addTo } from "../../text/lists.ts";
import { counted } from "../../text/printable.ts";
import { type CommandDefinition, lines, note, present } from "../command.ts";
import { entryLine } from "../entry-lines.ts";
import { allFlag, choiceFlag, numberFlag, writeScopeFlag } from "../flags.ts";
import { graphml, mermaid } from "../graph-formats.ts";
import type { Style } from "../style.ts";

const FORMATS = ["text", "mermaid", "graphml", "json"] as const;
const WORDING: Record<LinkKind, [outward: string, inward: string]> = {
  related: ["related to", "related from"],
  wikilink: ["links to", "linked from"],
  supersedes: ["supersedes", "superseded by"],
  anchor: ["same file as", "same file as"],
};
const LABEL_WIDTH = 15;

export const command: CommandDefinition<Parameters<typeof links>[1] & { format?: (typeof FORMATS)[number] }> = {
  declare: (command) =>
    command
      .argument("[id]", "an entry; without one, the whole store")
      .addOption(numberFlag("--depth <n>", "follow this many links from the entry; by default 1", 1))
      .addOption(choiceFlag("--format <format>", "how to print it", FORMATS).conflicts("json"))
      .addOption(allFlag())
      .addOption(writeScopeFlag()),
  examples: ["engram links x7k9m4t8 --depth 2", "engram links --format graphml > memory.graphml"],
  output: links.output,
  showsEntries: true,
  async run(call) {
    const { format = "text", ...input } = call.options;
    const result = await links(call.workspace, { ...input, id: call.args[0] });
    await present({ ...call, json: call.json || format === "json" }, result, (style) =>
      format === "mermaid" ? mermaid(result) : format === "graphml" ? graphml(result) : outline(result, style),
    );
    if (format === "text") note(call, `${counted(countOutlined(result), "link")}.`);
  },
};

/** The outline leaves out a link between two entries that are equally far from the named one. */
function countOutlined({ nodes, edges }: Drawing): number {
  const distances = new Map(nodes.map(({ id, distance }) => [id, distance]));
  return edges.filter(({ source, target }) => (distances.get(source) ?? -1) !== distances.get(target)).length;
}

/** Each entry with its links below it. Around one entry, only the links that lead further out. */
function outline({ nodes, edges }: Drawing, style: Style): string {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const below = new Map<string, string[]>();
  const addLink = (from: string, to: string, wording: string): void => {
    const [near, far] = [byId.get(from), byId.get(to)];
    if (!far || (far.distance ?? 1) <= (near?.distance ?? 0)) return;
    addTo(below, from, `  ${style.faint(wording.padEnd(LABEL_WIDTH))}${entryLine(far, style)}`);
  };
  for (const { source, target, kind } of edges) addLink(source, target, WORDING[kind][0]);
  for (const { source, target, kind } of edges) addLink(target, source, WORDING[kind][1]);
  const listed = nodes.filter(({ id, distance }) => below.has(id) || distance === 0);
  return lines(listed.flatMap((node) => [entryLine(node, style), ...(below.get(node.id) ?? [])]));
}
