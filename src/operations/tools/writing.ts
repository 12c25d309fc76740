import * as z from "zod/mini";
import { inert } from "../../context/frame.ts";
import type { StoredEntry } from "../../write/write.ts";
import { add } from "../add.ts";
import { edit } from "../edit.ts";
import { writeScope } from "../shapes.ts";
import { warningLines } from "./reading.ts";
import { defineTool, type ToolResult } from "./tool.ts";

/** Named one by one, so that no new input, such as one that lifts the scan, reaches agents by accident. */
const FIELDS = {
  title: true,
  body: true,
  type: true,
  tags: true,
  pinned: true,
  supersedes: true,
  expires: true,
  aliases: true,
  appliesTo: true,
  triggers: true,
  anchors: true,
  scope: true,
} as const;

export const addTool = defineTool({
  name: "engram_add",
  description: "Record one decision, trap or preference for later conversations. No secrets or task progress.",
  // Superseding only marks the old entry.
  effect: "adds",
  input: z.pick(add.input, { ...FIELDS, related: true, reviewAfter: true }).shape,
  async run(workspace, input) {
    const result = await add(workspace, input);
    return written(result.created ? "Recorded" : "Already recorded", result, suggestionLine(result.suggestedAnchors));
  },
});

export const editTool = defineTool({
  name: "engram_edit",
  description: "Correct an entry; only the given fields change. If it has become wrong, supersede it with engram_add.",
  effect: "changes",
  // Not the inbox or the journal, where the user takes the text for what a source or a conversation said.
  input: { ...z.pick(edit.input, { id: true, ...FIELDS, status: true, append: true }).shape, scope: writeScope() },
  run: async (workspace, input) => written("Changed", await edit(workspace, input)),
});

function suggestionLine(specs: string[]): string {
  return specs.length > 0
    ? `If it rests on this code, add to its anchors with engram_edit: ${inert(specs.join(", "))}\n`
    : "";
}

function written(verb: string, { entry, warnings }: { entry: StoredEntry; warnings: string[] }, more = ""): ToolResult {
  const { id, scope, title } = entry;
  const text = `${verb} in ${scope} memory: [${id}] ${inert(title)}\n${warningLines(warnings)}${more}`;
  return { text, data: { id, scope, text } };
}
