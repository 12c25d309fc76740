import type { FieldName, Scope } from "../entry/fields.ts";

export type Severity = "error" | "warning";

/** Every code, with its usual severity. The codes are stable, and docs/check.md explains each. */
const SEVERITIES = {
  store_missing: "error",
  store_unreadable: "error",
  config_invalid: "error",
  file_unreadable: "error",
  file_too_large: "error",
  not_regular_file: "error",
  encoding_invalid: "error",
  merge_conflict: "error",
  frontmatter_missing: "error",
  frontmatter_invalid: "error",
  yaml_invalid: "error",
  required_field_missing: "error",
  field_invalid: "error",
  duplicate_id: "error",
  supersession_cycle: "error",
  secret_detected: "error",
  supersedes_not_found: "warning",
  supersession_fork: "warning",
  review_due: "warning",
  expired: "warning",
  file_name_mismatch: "warning",
  scope_mismatch: "warning",
  limit_exceeded: "warning",
  not_an_entry: "warning",
  anchor_changed: "warning",
  anchor_missing: "warning",
  anchor_moved: "warning",
  link_dead: "warning",
  link_ambiguous: "warning",
} as const satisfies Record<string, Severity>;

export type Code = keyof typeof SEVERITIES;
export const CODES = Object.keys(SEVERITIES) as Code[];

/** What a rule has to say. It gives a `line`, or the `field` or the target of the `wikilink` whose line is meant. */
export interface Fault {
  code: Code;
  message: string;
  hint: string;
  severity?: Severity;
  line?: number;
  field?: FieldName;
  wikilink?: string;
  /** How the anchored code has changed. */
  diff?: string;
}

export interface Diagnostic {
  code: Code;
  severity: Severity;
  scope: Scope;
  file: string;
  line?: number;
  id?: string;
  message: string;
  hint: string;
  diff?: string;
}

export function diagnosticOf(
  { code, severity, line, message, hint, diff }: Fault,
  scope: Scope,
  file: string,
  id?: string,
): Diagnostic {
  return {
    code,
    severity: severity ?? SEVERITIES[code],
    scope,
    file,
    ...(line && { line }),
    ...(id && { id }),
    message,
    hint,
    ...(diff && { diff }),
  };
}
