import type { Workspace } from "../store/workspace.ts";
import type { Draft } from "./draft.ts";
import type { Pattern } from "./patterns.ts";
import type { Survey } from "./survey.ts";

export const ACTIONS = ["replace", "keep", "archive", "link", "summarize", "dismiss"] as const;
export type Action = (typeof ACTIONS)[number];

export interface Finding {
  rows: number[];
  message: string;
}

/** A finding that loses no text to settle, so `--apply` does. */
export interface Fix extends Finding {
  apply(draft: Draft): void;
}

export interface Step {
  fixes?(survey: Survey): Fix[] | Promise<Fix[]>;
  /** What `--apply` puts in the inbox, and never in memory. */
  proposals?(workspace: Workspace): Promise<Pattern[]>;
  /** The part that needs judgement. Any question can also be answered with `dismiss`. */
  judgement?: {
    ask: string;
    actions: Action[];
    find(survey: Survey): Finding[];
  };
}
