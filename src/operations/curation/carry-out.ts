import { Catalog } from "../../catalog/catalog.ts";
import { ANSWERS } from "../../curate/answers.ts";
import { dismissalOf, saveDismissals } from "../../curate/dismissals.ts";
import { Draft } from "../../curate/draft.ts";
import { planFixes } from "../../curate/plan.ts";
import type { StepName } from "../../curate/step-names.ts";
import { STEPS } from "../../curate/steps.ts";
import { Survey } from "../../curate/survey.ts";
import { openItem } from "../../curate/work-item.ts";
import { EngramError } from "../../errors.ts";
import type { Store } from "../../store/stores.ts";
import type { Workspace } from "../../store/workspace.ts";
import { writeChanges } from "../../write/write.ts";
import { patchOf } from "../field-input.ts";
import { describe } from "./report.ts";
import type { Curation, GivenAnswer } from "./shapes.ts";

export type Done = Pick<Curation, "applied" | "warnings">;

/** One fix can lead to another, as when a merge changes which spelling of a tag is the commonest. */
const MOST_ROUNDS = 4;

export async function applyFixes(workspace: Workspace, store: Store, steps: StepName[]): Promise<Done> {
  const done: Done = { applied: [], warnings: [] };
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const { plan, warnings } = await writeChanges(workspace, [store], async ({ parts }) => {
      const catalog = new Catalog(parts, { ...workspace, agent: true });
      const draft = new Draft(catalog, store);
      const applied: Done["applied"] = [];
      for (const fix of await planFixes(new Survey(workspace, store, catalog), steps)) {
        if (fix.rows.some((row) => draft.isRetired(row))) continue;
        fix.apply(draft);
        applied.push(describe(catalog, fix));
      }
      return { changes: draft.changes(), applied };
    });
    if (plan.applied.length === 0) break;
    done.applied = done.applied.concat(plan.applied);
    done.warnings.push(...warnings);
  }
  return done;
}

/** All of the answers are carried out, or none. */
export async function applyAnswers(workspace: Workspace, store: Store, answers: GivenAnswer[]): Promise<Done> {
  const { plan, warnings } = await writeChanges(workspace, [store], ({ parts }) => {
    const catalog = new Catalog(parts, { ...workspace, agent: true });
    const draft = new Draft(catalog, store);
    const settled = answers.map((answer, place) => {
      try {
        return settle(catalog, draft, answer);
      } catch (error) {
        if (!(error instanceof EngramError)) throw error;
        const message = `Nothing was written. Answer ${place + 1}: ${error.message.replace(/\.$/, "")}.`;
        throw new EngramError(
          error.code,
          message,
          "Correct it or leave it out. Running curate again gives fresh work items.",
        );
      }
    });
    return { changes: draft.changes(), settled };
  });
  await saveDismissals(
    workspace,
    plan.settled.flatMap(({ dismissal }) => dismissal ?? []),
  );
  return { applied: plan.settled.map(({ finding }) => finding), warnings };
}

function settle(catalog: Catalog, draft: Draft, { item, action, id, ...text }: GivenAnswer) {
  const { step, rows } = openItem(catalog, item);
  const actions = [...(STEPS[step].judgement?.actions ?? []), "dismiss"];
  if (!actions.includes(action))
    throw new EngramError("usage", `${step} takes ${actions.join(", ")}, and not ${action}`);
  if (rows.some((row) => draft.isRetired(row)))
    throw new EngramError("usage", "an earlier answer retires one of its entries");
  const { title, body } = patchOf(text, catalog.now);
  ANSWERS[action](draft, rows, { action, id, title: title ?? undefined, body });
  return {
    finding: describe(catalog, { step, rows, message: `answered with ${action}` }),
    dismissal: action === "dismiss" || action === "link" ? dismissalOf(catalog, step, rows) : undefined,
  };
}
