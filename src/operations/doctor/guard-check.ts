import { guardRules } from "../guard/rules.ts";
import { type Check, fine, warning } from "./finding.ts";

/** A hook has nobody to tell that it left a broken setting out. */
export const checkGuardSettings: Check = async (workspace) => {
  const { profile, rules, warnings } = await guardRules(workspace, {});
  const enforced = rules.filter((rule) => rule.enforced).length;
  return [
    fine(`The ${profile} profile enforces ${enforced} of ${rules.length} guard rules.`),
    ...warnings.map((problem) => warning(problem, "Correct the file.")),
  ];
};
