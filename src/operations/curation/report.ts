import type { Catalog } from "../../catalog/catalog.ts";
import { readWarnings } from "../../catalog/problems.ts";
import { select } from "../../catalog/select.ts";
import { Dismissals } from "../../curate/dismissals.ts";
import { Draft } from "../../curate/draft.ts";
import { type Planned, planFixes, planQuestions } from "../../curate/plan.ts";
import type { Finding } from "../../curate/step.ts";
import type { StepName } from "../../curate/step-names.ts";
import { STEPS } from "../../curate/steps.ts";
import type { Survey } from "../../curate/survey.ts";
import { itemId } from "../../curate/work-item.ts";
import { shorten } from "../../text/shorten.ts";
import { named } from "./named.ts";
import type { Curation } from "./shapes.ts";

const FINDINGS_PER_STEP = 100;
/** For the bodies of one work item together. */
const ITEM_BYTES = 4000;

/** `proposed` is what would go to the inbox. */
export async function report(
  survey: Survey,
  steps: StepName[],
  limit: number,
  proposed: Curation["findings"],
): Promise<Omit<Curation, "applied">> {
  const { catalog, store, workspace } = survey;
  const modelWarnings = steps.includes("duplicates") ? await survey.compareMeanings() : [];
  const fixes = await planFixes(survey, steps);
  const draft = new Draft(catalog, store);
  for (const fix of fixes) fix.apply(draft);
  const questions = planQuestions(survey, steps, new Dismissals(workspace), (row) => draft.isRetired(row));
  const of = <Found extends { step: StepName }>(step: StepName, findings: Found[]) =>
    findings.filter((finding) => finding.step === step);
  return {
    counts: steps.map((step) => ({
      step,
      mechanical: of(step, fixes).length + of(step, proposed).length,
      judgement: of(step, questions).length,
    })),
    findings: steps.flatMap((step) =>
      [...of(step, fixes), ...of(step, questions)]
        .slice(0, FINDINGS_PER_STEP)
        .map((each) => describe(catalog, each))
        .concat(of(step, proposed).slice(0, FINDINGS_PER_STEP)),
    ),
    work: disjoint(questions, limit).map((question) => workItem(catalog, question)),
    warnings: [...readWarnings(catalog, select(catalog)), ...modelWarnings],
  };
}

export function describe(catalog: Catalog, finding: Planned<Finding>): Curation["findings"][number] {
  const entries = finding.rows.map((row) => named(catalog, row));
  return { step: finding.step, mechanical: "apply" in finding, message: finding.message, entries };
}

/** No entry is in two items, so that no answer can spoil another. */
function disjoint(questions: Planned<Finding>[], limit: number): Planned<Finding>[] {
  const taken = new Set<number>();
  const chosen = questions.filter(
    ({ rows }) => !rows.some((row) => taken.has(row)) && rows.every((row) => taken.add(row)),
  );
  return chosen.slice(0, limit);
}

function workItem(catalog: Catalog, { step, rows, message }: Planned<Finding>): Curation["work"][number] {
  const { ask = "", actions = [] } = STEPS[step].judgement ?? {};
  const entries = rows.map((row) => {
    const { id, title, type, updated, body: whole } = catalog.entry(row);
    const body = shorten(whole, Math.floor(ITEM_BYTES / rows.length));
    return { id, title, type, updated, body, cut: body !== whole };
  });
  return { item: itemId(catalog, step, rows), step, message, ask, actions: [...actions, "dismiss"], entries };
}
