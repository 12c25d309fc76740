import * as z from "zod/mini";
import { ALL_SCOPES, SCOPES, TYPES } from "../../entry/fields.ts";
import { EngramError } from "../../errors.ts";
import { FORMAT_NAMES } from "../../ingest/formats.ts";
import { defineOperation } from "../operation.ts";
import { described } from "../shapes.ts";

/** Proposes entries from files, folders, URLs and `-`. Sources are only read. */
export const ingest = defineOperation({
  input: z.strictObject({
    sources: z.array(z.string()).check(z.minLength(1)),
    as: described(z.enum(FORMAT_NAMES), "The format, when it is not recognised."),
    accept: described(z.boolean(), "Write to memory, not to the inbox."),
    scope: described(z.enum(SCOPES), "Where the entries go once accepted."),
    dryRun: described(z.boolean(), "Write nothing."),
  }),
  output: () => {
    const [source, text] = [z.string(), z.optional(z.string())];
    const entry = { id: z.string(), scope: z.enum(ALL_SCOPES), title: z.string(), type: z.enum(TYPES) };
    return z.object({
      added: z.array(z.object({ source, ...entry, supersedes: text })),
      skipped: z.array(z.object({ source, reason: z.string(), id: text, title: text })),
      failed: z.array(z.object({ source, message: z.string(), hint: text })),
      warnings: z.array(z.string()),
    });
  },
  async run(workspace, input) {
    if (workspace.agent && (input.accept || input.scope))
      throw new EngramError("refused", "An agent may only propose.", "Ask the user to run `engram inbox accept`.");
    // The MCP server and the plugins describe this operation on every start, and seldom run it.
    return (await import("./run.ts")).runIngest(workspace, input);
  },
});
