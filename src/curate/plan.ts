import { untouchableRows } from "../write/untouchable.ts";
import type { Dismissals } from "./dismissals.ts";
import type { Finding, Fix } from "./step.ts";
import type { StepName } from "./step-names.ts";
import { STEPS } from "./steps.ts";
import type { Survey } from "./survey.ts";

export type Planned<Kind> = Kind & { step: StepName };

export async function planFixes(survey: Survey, steps: StepName[]): Promise<Planned<Fix>[]> {
  const untouchable = untouchableRows(survey.catalog);
  const fixes: Planned<Fix>[] = [];
  for (const step of steps) {
    for (const fix of (await STEPS[step].fixes?.(survey)) ?? []) {
      if (!fix.rows.some((row) => untouchable.has(row))) fixes.push({ ...fix, step });
    }
  }
  return fixes;
}

/** What needs judgement, less what was dismissed and what concerns the entries in `retiring`. */
export function planQuestions(
  survey: Survey,
  steps: StepName[],
  dismissals: Dismissals,
  retiring: (row: number) => boolean,
): Planned<Finding>[] {
  return steps.flatMap((step) =>
    (STEPS[step].judgement?.find(survey) ?? [])
      .filter(({ rows }) => !rows.some(retiring) && !dismissals.has(survey.catalog, step, rows))
      .map((finding) => ({ ...finding, step })),
  );
}
