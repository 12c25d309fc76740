import * as z from "zod/mini";
import type { Catalog } from "../../catalog/catalog.ts";
import { findRow, notFound } from "../../catalog/ids.ts";
import { select } from "../../catalog/select.ts";
import { sourceNameOf } from "../../entry/source-record.ts";
import { EngramError } from "../../errors.ts";
import { compareText } from "../../text/lists.ts";
import { described } from "../shapes.ts";

export const sourceInput = () => described(z.string(), "Only proposals from this source, or from below this folder.");

/** How `accept` and `reject` name proposals. */
export const CHOICE_INPUT = {
  ids: z.optional(z.array(z.string())),
  all: z.optional(z.boolean()),
  source: sourceInput(),
};

type Choice = z.output<z.ZodMiniObject<typeof CHOICE_INPUT>>;

/** In the order of their ids, which is that of their sources. One that another would replace still waits. */
export function proposalRows(inbox: Catalog, source?: string): number[] {
  const ids = inbox.ids();
  const wanted = source?.replaceAll("\\", "/").replace(/^\.\/|\/$/g, "");
  return select(inbox, { state: "any" })
    .rows()
    .filter((row) => wanted === undefined || isFrom(sourceNameOf(inbox.summary(row)), wanted))
    .sort((a, b) => compareText(ids[a] as string, ids[b] as string));
}

export function chosenRows(inbox: Catalog, { ids = [], all, source }: Choice): number[] {
  const byIds = ids.length > 0;
  const inBulk = all === true || source !== undefined;
  if (byIds === inBulk)
    throw new EngramError(
      "usage",
      "It is not clear which proposals you mean.",
      "Give either their ids, or --all or --source.",
    );
  if (byIds) return [...new Set(ids.map((id) => requireProposal(inbox, id)))];
  const rows = proposalRows(inbox, source);
  if (rows.length > 0 || source === undefined) return rows;
  throw new EngramError("not_found", `No proposal comes from ${source}.`, "`engram inbox list` shows the sources.");
}

function requireProposal(inbox: Catalog, id: string): number {
  const row = findRow(inbox, id);
  if (row === undefined) throw notFound(id, "`engram inbox list` shows the proposals.");
  return row;
}

/** A file outside the project also answers to its bare name. */
function isFrom(name: string, wanted: string): boolean {
  return name === wanted || name.startsWith(`${wanted}/`) || name.replace(/^external:\w+\//, "") === wanted;
}
