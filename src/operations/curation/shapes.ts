import * as z from "zod/mini";
import { ACTIONS } from "../../curate/step.ts";
import { STEP_NAMES } from "../../curate/step-names.ts";
import { TYPES } from "../../entry/fields.ts";
import { atLeast, described, writeScope } from "../shapes.ts";

const answer = z.strictObject({
  item: z.string(),
  action: z.enum(ACTIONS),
  id: described(z.string(), "For keep: the entry that stays."),
  title: z.optional(z.string()),
  body: described(z.string(), "For replace and summarize."),
});

export const CURATE_INPUT = {
  apply: described(z.boolean(), "Make the mechanical changes."),
  only: z.optional(z.array(z.enum(STEP_NAMES))),
  answers: described(z.array(answer), "To work items of an earlier call."),
  limit: atLeast(1),
  scope: writeScope(),
};

export type GivenAnswer = z.output<typeof answer>;

export function curateSchema() {
  const step = z.enum(STEP_NAMES);
  const finding = z.object({
    step,
    mechanical: z.boolean(),
    message: z.string(),
    entries: z.array(z.object({ id: z.string(), shortId: z.string(), title: z.string() })),
  });
  const shown = z.object({
    id: z.string(),
    title: z.string(),
    type: z.enum(TYPES),
    updated: z.iso.datetime(),
    body: z.string(),
    cut: z.boolean(),
  });
  return z.object({
    applied: z.array(finding),
    counts: z.array(z.object({ step, mechanical: z.int(), judgement: z.int() })),
    findings: z.array(finding).check(z.describe("The first of each step. counts has the totals.")),
    work: z.array(
      z.object({
        item: z.string(),
        step,
        message: z.string(),
        ask: z.string(),
        actions: z.array(z.enum(ACTIONS)),
        entries: z.array(shown),
      }),
    ),
    warnings: z.array(z.string()),
  });
}

export type Curation = z.output<ReturnType<typeof curateSchema>>;
