import { EngramError } from "../errors.ts";
import { applySlimming, planSlimming } from "../operations/ingest/slim.ts";
import { counted, printable } from "../text/printable.ts";
import { type Call, note } from "./command.ts";
import type { IngestOptions } from "./commands/ingest.ts";
import { type Ingested, presentIngest } from "./ingest-report.ts";
import { print, say } from "./output.ts";
import { cancelled, confirm, isInteractive } from "./prompt.ts";

/** Reports an ingest, then shows what slimming its instruction files would cut, and cuts it on a yes. */
export async function slimAfter(call: Call<IngestOptions>, sources: string[], result: Ingested): Promise<boolean> {
  const { as, dryRun, yes } = call.options;
  if (!call.json) await presentIngest(call, result);
  const { plans, warnings } = await planSlimming(call.workspace, sources, as);
  if (!call.json) for (const { diff } of plans) print(printable(diff));
  if (plans.length === 0) note(call, "Nothing was slimmed: only sections that project memory holds are cut.");
  else if (!dryRun) {
    if (!yes && (call.json || !isInteractive()))
      throw new EngramError("refused", "Slimming needs a yes, and there is no terminal to ask on.", "Add --yes.");
    if (!yes && !(await confirm(`Change ${counted(plans.length, "file")} like this?`, false))) throw cancelled();
    for (const plan of plans) {
      applySlimming(plan);
      note(call, `Cut ${counted(plan.sections, "section")} from ${plan.source}. Commit it together with .engram/.`);
    }
  }
  const slimmed = plans.map(({ source, sections, diff }) => ({ source, sections, diff }));
  const whole = { ...result, slimmed, warnings: [...result.warnings, ...warnings] };
  if (call.json) await presentIngest(call, whole);
  else for (const warning of warnings) say(`warning: ${warning}`);
  return result.failed.length + warnings.length === 0;
}
