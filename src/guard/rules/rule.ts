import type { GUARD_LEVELS } from "../../entry/fields.ts";
import type { Site } from "../paths.ts";
import type { FileUse, Step } from "../shell/step.ts";

export type Level = (typeof GUARD_LEVELS)[number];

/** An active entry with a `guard` field. */
export interface EntryRule {
  id: string;
  /** The absolute path of its file. */
  path: string;
  /** Leave out the title and gist of a withheld entry. */
  title?: string;
  gist?: string;
  /** A personal entry in a shared chat: not even its id is told. */
  secret?: boolean;
  command: string;
  level: Level;
  appliesTo?: string[];
}

export interface Surroundings {
  site: Site;
  /** Every step of the call. */
  steps: Step[];
  entries: EntryRule[];
  /** The command, or the text that a file tool writes. */
  text: string;
}

export interface Rule {
  id: string;
  level: Level;
  /** Why it matters. */
  why: string;
  /** What to do instead. */
  instead: string;
  /** Never routine, so the default profile enforces it. */
  essential?: boolean;
  command?(step: Step, around: Surroundings): boolean;
  file?(use: FileUse, around: Surroundings, step: Step): boolean;
  /** For text that cannot be parsed: it matches when one line has all the words of a group. `a|b` is either word. */
  keyWords?: string[];
}
