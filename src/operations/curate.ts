import * as z from "zod/mini";
import { readCatalog } from "../catalog/catalog.ts";
import { recordCuration } from "../curate/due.ts";
import { STEP_NAMES } from "../curate/step-names.ts";
import { Survey } from "../curate/survey.ts";
import { systemCode } from "../errors.ts";
import { defaultScope, storeOf, storeToWrite } from "../store/stores.ts";
import { applyAnswers, applyFixes, type Done } from "./curation/carry-out.ts";
import { propose } from "./curation/propose.ts";
import { report } from "./curation/report.ts";
import { CURATE_INPUT, curateSchema } from "./curation/shapes.ts";
import { defineOperation } from "./operation.ts";

const WORK_ITEMS = 10;

/** Carries out any answers, then the mechanical changes if asked, and gives the plan for what is left. */
export const curate = defineOperation({
  input: z.strictObject(CURATE_INPUT),
  output: curateSchema,
  async run(caller, { apply, only = [], answers = [], limit = WORK_ITEMS, scope }) {
    const writes = apply || answers.length > 0;
    const store = writes ? storeToWrite(caller, scope) : storeOf(caller, scope ?? defaultScope(caller));
    // Whoever runs it, work items are for an agent.
    const workspace = { ...caller, agent: true };
    const steps = STEP_NAMES.filter((step) => only.length === 0 || only.includes(step));
    const done: Done[] = [];
    if (answers.length > 0) done.push(await applyAnswers(caller, store, answers));
    if (apply) done.push(await applyFixes(caller, store, steps));
    const proposed = await propose(caller, steps, !apply);
    done.push({ applied: apply ? proposed.findings : [], warnings: proposed.warnings });
    const warnings = done.flatMap((each) => each.warnings);
    if (writes) {
      await recordCuration(workspace, store.scope).catch((error) => {
        if (systemCode(error) === undefined) throw error;
        warnings.push(`${workspace.home} cannot be written, so upkeep will still show as due.`);
      });
    }
    const plan = await readCatalog(workspace, [store], (catalog) =>
      report(new Survey(workspace, store, catalog), steps, limit, apply ? [] : proposed.findings),
    );
    return { applied: done.flatMap(({ applied }) => applied), ...plan, warnings: [...warnings, ...plan.warnings] };
  },
});
