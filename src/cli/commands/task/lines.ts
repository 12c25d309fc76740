import type { Task } from "../../../tasks/ledger.ts";
import { spellInvisible } from "../../../text/printable.ts";
import type { Style } from "../../style.ts";

export function taskLines(
  { shortId, title, updated, evidence }: Task,
  status: string,
  style: Style,
  notes: string[] = [],
): string[] {
  const details = [...(evidence ? [`evidence: ${spellInvisible(evidence)}`] : []), ...notes];
  return [
    [style.id(shortId), status.padEnd(8), style.strong(title), style.faint(updated.slice(0, 10))].join("  "),
    ...details.flatMap((text) => text.split(/\r?\n/)).map((line) => `    ${style.faint(line)}`),
  ];
}
