import { frame, inert } from "../../context/frame.ts";
import { CURATE_INPUT, type Curation } from "../curation/shapes.ts";
import { writeScope } from "../shapes.ts";
import { statusRows } from "../status-rows.ts";
import { warningLines } from "./reading.ts";
import { defineTool } from "./tool.ts";

const WORK_BYTES = 7000;

// The operations load when called, which keeps the graph library out of the server's start.
export const statusTool = defineTool({
  name: "engram_status",
  description: "Counts of what is recorded and what needs attention.",
  effect: "reads",
  input: { scope: writeScope() },
  async run(workspace, input) {
    const result = await (await import("../status.ts")).status(workspace, input);
    const rows = statusRows(result).map(([label, text]) => `${label ? `${label}:` : "-"} ${inert(text)}\n`);
    const text = warningLines(result.warnings) + frame(rows.join(""));
    return { text, data: { text } };
  },
});

const { limit: _, ...TOOL_INPUT } = CURATE_INPUT;

export const curateTool = defineTool({
  name: "engram_curate",
  description: "When asked to tidy memory: get work items such as duplicates and contradictions, and answer them.",
  effect: "changes",
  input: TOOL_INPUT,
  async run(workspace, input) {
    const { applied, counts, work, warnings } = await (await import("../curate.ts")).curate(workspace, input);
    let items = "";
    for (const item of work.map(itemText)) if (!items || Buffer.byteLength(items + item) <= WORK_BYTES) items += item;
    const mechanical = counts.reduce((sum, count) => sum + count.mechanical, 0);
    const left = counts.flatMap(({ step, judgement }) => (judgement > 0 ? `${step} ${judgement}` : [])).join(", ");
    const text = [
      warningLines(warnings),
      applied.length > 0 ? `Done: ${applied.length}.\n` : "",
      mechanical > 0 ? `Mechanical changes waiting for apply: ${mechanical}.\n` : "",
      left ? `To judge: ${left}. Answer these to get the next.\n${frame(items)}` : "Nothing needs judgement.\n",
    ].join("");
    return { text, data: { text } };
  },
});

function itemText({ item, message, ask, actions, entries }: Curation["work"][number]): string {
  const shown = entries.map(
    ({ id, title, type, updated, body, cut }) =>
      `### [${id}] ${title} (${type}, ${updated.slice(0, 10)}${cut ? ", cut" : ""})\n${body}\n`,
  );
  return inert(`## item ${item}\nFound: ${message}\n${ask} Actions: ${actions.join(", ")}.\n${shown.join("")}`);
}
