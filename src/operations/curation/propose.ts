import { readCatalog } from "../../catalog/catalog.ts";
import { select } from "../../catalog/select.ts";
import type { Pattern } from "../../curate/patterns.ts";
import type { StepName } from "../../curate/step-names.ts";
import { STEPS } from "../../curate/steps.ts";
import { storeOf } from "../../store/stores.ts";
import type { Workspace } from "../../store/workspace.ts";
import type { Curation } from "./shapes.ts";

const SOURCE = "journal: ";
/** The rest come as these are reviewed. */
const MOST_WAITING = 20;

/** Puts in the inbox what the steps propose and nobody has rejected, or with `dryRun` only tells of it. */
export async function propose(workspace: Workspace, steps: StepName[], dryRun: boolean) {
  const findings: Curation["findings"] = [];
  const warnings: string[] = [];
  // Proposals come from the journal.
  for (const step of workspace.projectOnly ? [] : steps) {
    const patterns = (await STEPS[step].proposals?.(workspace)) ?? [];
    if (patterns.length === 0) continue;
    const intake = await takeInPatterns(workspace, patterns, dryRun);
    warnings.push(...intake.warnings);
    for (const { title } of intake.added)
      findings.push({ step, mechanical: true, message: `for the inbox, as it recurs: "${title}"`, entries: [] });
  }
  return { findings, warnings };
}

async function takeInPatterns(workspace: Workspace, patterns: Pattern[], dryRun: boolean) {
  const [{ draftStatements }, { takeIn }, { leadOf }, { lastingStatements }] = await Promise.all([
    import("../../ingest/intake/draft.ts"),
    import("../../ingest/intake/take-in.ts"),
    import("../../ingest/titles.ts"),
    import("../../ingest/transcripts/statements.ts"),
  ]);
  const sources = await Promise.all(
    patterns.map(({ text, sources }) => {
      // In the form that capture gave it, if it did, so that a rejection of that one holds for this one.
      const [stated] = lastingStatements({ role: "user", text });
      const fields = stated?.fields ?? { title: leadOf(text), body: text, type: "note" as const, tags: [] };
      return draftStatements(`${SOURCE}${sources.length} conversations`, [{ key: text, fields, links: [] }]);
    }),
  );
  const { added } = await takeIn(workspace, sources, { dryRun: true });
  const unseen = new Set(added.map(({ title }) => title));
  const room = Math.max(0, MOST_WAITING - (await countWaiting(workspace)));
  const chosen = sources.filter(({ drafts }) => drafts.some(({ fields }) => unseen.has(fields.title))).slice(0, room);
  return takeIn(workspace, chosen, { dryRun });
}

function countWaiting(workspace: Workspace): Promise<number> {
  return readCatalog(
    workspace,
    [storeOf(workspace, "inbox")],
    (catalog) =>
      select(catalog)
        .rows()
        .filter((row) => catalog.summary(row).sourceRef?.startsWith(SOURCE)).length,
  );
}
