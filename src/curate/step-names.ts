/** The most pressing first. Apart from their code, which the tool table must not load. */
export const STEP_NAMES = [
  "feedback",
  "contradictions",
  "duplicates",
  "tags",
  "links",
  "fading",
  "topics",
  "patterns",
] as const;
export type StepName = (typeof STEP_NAMES)[number];
