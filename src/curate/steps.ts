import type { Step } from "./step.ts";
import type { StepName } from "./step-names.ts";
import { contradictions } from "./steps/contradictions.ts";
import { duplicates } from "./steps/duplicates.ts";
import { fading } from "./steps/fading.ts";
import { feedback } from "./steps/feedback.ts";
import { links } from "./steps/links.ts";
import { patterns } from "./steps/patterns.ts";
import { tags } from "./steps/tags.ts";
import { topics } from "./steps/topics.ts";

export const STEPS: Record<StepName, Step> = {
  feedback,
  contradictions,
  duplicates,
  tags,
  links,
  fading,
  topics,
  patterns,
};
