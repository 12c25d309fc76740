import { basename } from "node:path";
import { FIELD_NAMES, type Scope } from "../entry/fields.ts";
import { excessOf } from "../entry/limits.ts";
import { missingField, type Reading } from "../entry/parse.ts";
import { scanText } from "../scan/scan.ts";
import { describeFinding, findingKey, findingsIn } from "../store/findings.ts";
import type { ScanPolicy } from "../store/settings.ts";
import type { Fault } from "./diagnostic.ts";

export interface CheckedFile extends Reading {
  name: string;
  text: string;
  scope: Scope;
  policy: ScanPolicy;
}

const FINDINGS_PER_FILE = 20;

/** The rules that need only one file. They also run on files that are not readable entries. */
export const FILE_RULES: ((file: CheckedFile) => Fault[] | Promise<Fault[]>)[] = [
  ({ problems }) => problems,
  derivableFields,
  wrongScope,
  wrongName,
  limits,
  scanFindings,
];

export function isNamedAfter(name: string, id: string): boolean {
  const file = basename(name).toLowerCase();
  return file.startsWith(`${id}-`) || file.startsWith(`${id}.`);
}

/** Reads work these out, but other readers of the format need them. */
function derivableFields({ fields, problems }: CheckedFile): Fault[] {
  if (problems.some(({ code }) => code !== "required_field_missing")) return [];
  return (["scope", "updated"] as const).filter((name) => !fields[name]).map(missingField);
}

function wrongScope({ fields, scope }: CheckedFile): Fault[] {
  if (!fields.scope || fields.scope === scope) return [];
  const message = `it says that it is ${fields.scope}, but it lies in ${scope} memory`;
  return [
    {
      code: "scope_mismatch",
      field: "scope",
      message,
      hint: `Correct that line, or use \`engram move\` if it belongs in ${fields.scope} memory.`,
    },
  ];
}

function wrongName({ name, fields: { id } }: CheckedFile): Fault[] {
  if (!id || isNamedAfter(name, id)) return [];
  return [
    { code: "file_name_mismatch", message: "its name does not begin with its id", hint: "Run `engram check --fix`." },
  ];
}

function limits({ fields }: CheckedFile): Fault[] {
  return FIELD_NAMES.flatMap((field): Fault[] => {
    const message = excessOf(field, fields[field]);
    return message
      ? [
          {
            code: "limit_exceeded",
            field,
            message: `its ${message}`,
            hint: "Shorten it, and put the rest in the body.",
          },
        ]
      : [];
  });
}

async function scanFindings({ text, fields, policy }: CheckedFile): Promise<Fault[]> {
  if (policy === "off") return [];
  const accepted = new Set(fields.accepted);
  const findings = (await findingsIn(text, fields, scanText)).map((finding) => ({
    finding,
    isAccepted: finding.kind === "secret" && accepted.has(findingKey(finding)),
  }));
  // New findings first, so that the cap can never hide one behind accepted ones.
  const shown = findings.sort((a, b) => Number(a.isAccepted) - Number(b.isAccepted)).slice(0, FINDINGS_PER_FILE);
  return shown.map(({ finding, isAccepted }, at) => {
    const more = at === FINDINGS_PER_FILE - 1 ? findings.length - FINDINGS_PER_FILE : 0;
    return {
      code: "secret_detected",
      severity: isAccepted || policy === "warn" ? "warning" : "error",
      line: finding.line,
      message: `it holds ${describeFinding(finding)}${isAccepted ? ", which was accepted" : ""}${more > 0 ? `, and ${more} more findings` : ""}`,
      hint:
        finding.kind === "secret"
          ? "Remove it, and replace the credential if it was ever committed. To accept a harmless one: engram edit <id> --allow-secrets"
          : "Reword or remove it. Until then agents are not given this entry, unless you run: engram trust <id>",
    };
  });
}
