import { type Call, judge, type Verdict } from "./judge.ts";
import type { Place } from "./paths.ts";
import { buildPolicy, type PolicySources, severity } from "./policy.ts";

export type Objection = Exclude<Verdict, { action: "allow" }>;

/** The most severe objection to any of the calls, worded so that an agent can be given it. */
export async function decide(calls: Call[], sources: PolicySources, place: Place): Promise<Objection | undefined> {
  const policy = buildPolicy(sources);
  const worst = severest(calls.map((call) => judge(call, policy, place)));
  if (worst && sources.entries?.some(({ id, secret }) => secret && worst.rule === `entry:${id}`))
    return { ...worst, rule: "personal", reason: "The user has a rule against this. Find another way, or ask them." };
  const { command, path, reason } = (worst && sources.team?.rules.get(worst.rule)) ?? {};
  if (!worst || !(command || path)) return worst;
  // The team's file came with a pull, and never met the write scan.
  const { scanHazards } = await import("../scan/hazards.ts");
  if (scanHazards([command, path, reason].join("\n")).length === 0) return worst;
  return { ...worst, reason: "The team has a rule against this, whose text is withheld. Ask the user." };
}

/** Of equals, the first. */
export function severest(verdicts: (Verdict | undefined)[]): Objection | undefined {
  return verdicts
    .filter((verdict) => verdict !== undefined && verdict.action !== "allow")
    .sort((a, b) => severity(b.action) - severity(a.action))[0];
}
