import * as z from "zod/mini";
import { inert } from "../../context/frame.ts";
import { EngramError } from "../../errors.ts";
import { counted } from "../../text/printable.ts";
import { shorten } from "../../text/shorten.ts";
import { defineTool } from "./tool.ts";

const MOST_FAILURES_SHOWN = 5;
const FAILURE_BYTES = 300;

export const ingestTool = defineTool({
  name: "engram_ingest",
  description: "Propose entries from a file or folder of this project. They wait in the inbox for the user.",
  effect: "adds",
  input: { path: z.string() },
  async run(workspace, { path }) {
    const { ingest } = await import("../ingest/ingest.ts");
    const { added, skipped, failed } = await ingest(workspace, { sources: [path] });
    const failures = failed
      .slice(0, MOST_FAILURES_SHOWN)
      .map(({ message }) => `${inert(shorten(message, FAILURE_BYTES))}\n`);
    if (failed.length > 0 && added.length + skipped.length === 0)
      throw new EngramError("unreadable", failures.join("").trim());
    // Only counts: the sources' text has not been looked at by a person yet.
    const counts = `Proposed ${counted(added.length, "entry", "entries")}; ${skipped.length} skipped, ${failed.length} failed.`;
    const text = `${counts} The user reviews them with \`engram inbox list\`.\n${failures.join("")}`;
    return { text, data: { added: added.length, skipped: skipped.length, failed: failed.length, text } };
  },
});
