import { homedir } from "node:os";
import { dirname, parse, sep } from "node:path";
import * as z from "zod/mini";
import { readCatalog } from "../../catalog/catalog.ts";
import { newestRows } from "../../catalog/order.ts";
import { select } from "../../catalog/select.ts";
import { EngramError } from "../../errors.ts";
import { Resolver } from "../../links/resolver.ts";
import { redactSecrets } from "../../scan/secrets.ts";
import { type Listing, listEntryFiles, stampAt } from "../../store/listing.ts";
import { requireProject, storeOf } from "../../store/stores.ts";
import type { Workspace } from "../../store/workspace.ts";
import { gistOf } from "../../text/markdown.ts";
import { links } from "../links.ts";
import { defineOperation } from "../operation.ts";
import { briefOf, briefSchema, storedEntrySchema } from "../shapes.ts";
import { lineageOf, show } from "../show.ts";
import { targetsOf, targetsSchema } from "./link-targets.ts";
import { overview } from "./overview.ts";

/** The page, with its index, is about three times as large as the entry files. */
const MOST_MIB = 32;
const OUTSIDE_PATH = /^(?:[\\/~]|[a-z]:[\\/]|file:)/i;
const HOLDS_NO_PROSE = new Set(["id", "shortId", "source", "kind", "created", "updated", "type", "scope", "state"]);

/** Project memory in a form that can be published: no personal entry, receipt, secret or path of this machine. */
export const snapshot = defineOperation({
  input: z.strictObject({}),
  output: () =>
    z.object({
      overview: overview.output(),
      entries: z.array(
        z.object({
          entry: z.omit(storedEntrySchema(), { path: true }),
          brief: briefSchema(),
          gist: z.string(),
          lineage: show.output().shape.lineage,
          targets: targetsSchema(),
        }),
      ),
      graph: z.omit(links.output(), { warnings: true }),
      warnings: z.array(z.string()),
    }),
  async run(given) {
    const scope = "project";
    const store = storeOf(given, scope);
    const listing = listEntryFiles(store.entries);
    refuseTooLarge(listing);
    const workspace = { ...given, listings: new Map([[store.entries, listing]]) };
    const entries = await readCatalog(workspace, [store], (catalog) => {
      const resolver = new Resolver(catalog);
      return newestRows(catalog, select(catalog, { state: "any" }).rows()).map((row) => {
        // A weak password could be guessed from the fingerprint in `accepted`.
        const { accepted: _, sourceRef, ...entry } = catalog.entry(row);
        return {
          entry: { ...entry, ...(sourceRef && !OUTSIDE_PATH.test(sourceRef) && { sourceRef }) },
          brief: briefOf(catalog, row),
          lineage: lineageOf(catalog, row),
          targets: targetsOf(catalog, resolver, row),
        };
      });
    });
    const { warnings, ...graph } = await links(workspace, { scope, all: true });
    const whole = { overview: await overview(workspace, { scope }), entries, graph };
    const clean = await mapTexts(whole, publishable(workspace));
    // Cut from the clean text, since half a secret would not be recognised.
    const withGists = clean.entries.map((each) => ({ ...each, gist: gistOf(each.entry.body, each.entry.title) }));
    return { ...clean, entries: withGists, warnings };
  },
});

function refuseTooLarge({ names, stamps }: Listing): void {
  const bytes = names.reduce((sum, _, position) => sum + (stampAt(stamps, position)[0] || 0), 0);
  if (bytes <= MOST_MIB * 2 ** 20) return;
  const message = `The entries take ${Math.ceil(bytes / 2 ** 20)} MiB, and one page holds at most ${MOST_MIB}.`;
  throw new EngramError("refused", message, "Browse them with `engram ui`, which has no such limit.");
}

function publishable(workspace: Workspace): (text: string) => Promise<string> {
  const { root, folder } = requireProject(workspace);
  const places: [path: string, shown: string][] = [
    [root, "."],
    [dirname(folder), "."],
    [workspace.home, "~/.engram"],
    [homedir(), "~"],
  ];
  const patterns = places
    .filter(([path]) => path !== parse(path).root)
    .map(([path, shown]): [RegExp, string] => {
      const parts = path.split(sep).map((part) => part.replace(/\W/g, "\\$&"));
      return [new RegExp(`(?<![\\w.-])${parts.join("[\\\\/]")}(?![\\w-])`, "gi"), shown];
    });
  const known = new Map<string, string>();
  return async (text) => {
    const clean =
      known.get(text) ?? patterns.reduce((rest, [path, shown]) => rest.replace(path, shown), await redactSecrets(text));
    known.set(text, clean);
    return clean;
  };
}

async function mapTexts<Value>(value: Value, change: (text: string) => Promise<string>): Promise<Value> {
  if (typeof value === "string") return (await change(value)) as Value;
  if (typeof value !== "object" || value === null) return value;
  const fields: [string, unknown][] = [];
  for (const [key, each] of Object.entries(value))
    fields.push([key, HOLDS_NO_PROSE.has(key) ? each : await mapTexts(each, change)]);
  return (Array.isArray(value) ? fields.map(([, each]) => each) : Object.fromEntries(fields)) as Value;
}
