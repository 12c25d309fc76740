import { join } from "node:path";
import { readCatalog } from "../../catalog/catalog.ts";
import { checkStore } from "../../check/check-store.ts";
import type { Diagnostic } from "../../check/diagnostic.ts";
import { inert } from "../../context/frame.ts";
import { scanHazards } from "../../scan/hazards.ts";
import type { Workspace } from "../../store/workspace.ts";
import { oneLine } from "../../text/printable.ts";
import { shorten } from "../../text/shorten.ts";
import type { StoreWrite } from "./store-writes.ts";

const MOST_LINES = 8;
const LINE_BYTES = 400;

/** What `check` finds in these files. */
export async function faultsIn(workspace: Workspace, writes: StoreWrite[]): Promise<Diagnostic[]> {
  const found: Diagnostic[] = [];
  for (const store of new Map(writes.map(({ store }) => [store.scope, store])).values()) {
    const own = writes.filter((write) => write.store.scope === store.scope);
    const paths = new Set(own.map(({ file }) => join(store.folder, file)));
    const { diagnostics } = await readCatalog(workspace, [store], (catalog) => checkStore(catalog, store, paths));
    found.push(...diagnostics.filter(({ file }) => paths.has(file)));
  }
  return found;
}

/** A command with a wildcard also writes files that came with a pull, and their names were never scanned. */
export function faultLine({ file, line, severity, code, message, hint }: Diagnostic): string {
  const text = `${file}${line ? `:${line}` : ""}: ${severity} [${code}] ${message}. ${hint}`;
  return scanHazards(`${file}\n${message}`).length > 0 ? `(withheld): ${severity} [${code}]` : text;
}

/** A list of bounded size that an agent can be given. */
export function bulleted(heading: string, items: string[]): string {
  const shown = items.slice(0, MOST_LINES).map((item) => `- ${shorten(inert(oneLine(item)), LINE_BYTES)}`);
  const more = items.length > MOST_LINES ? [`- and ${items.length - MOST_LINES} more`] : [];
  return [heading, ...shown, ...more].join("\n");
}
