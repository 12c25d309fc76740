type ProblemCode =
  | "file_unreadable"
  | "file_too_large"
  | "not_regular_file"
  | "encoding_invalid"
  | "merge_conflict"
  | "frontmatter_missing"
  | "frontmatter_invalid"
  | "yaml_invalid"
  | "required_field_missing"
  | "field_invalid";

/** Why a file is not a readable entry. It never quotes the file beyond a date, as the file may hold a secret. */
export interface Problem {
  code: ProblemCode;
  line?: number;
  message: string;
  hint: string;
}

export function describeProblem(file: string, { line, message }: Problem): string {
  return `${file}${line ? `:${line}` : ""}: ${message}`;
}
