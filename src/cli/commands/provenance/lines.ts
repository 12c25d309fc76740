import { SCOPES } from "../../../entry/fields.ts";
import { oneLine } from "../../../text/printable.ts";
import { choiceFlag } from "../../flags.ts";
import type { Style } from "../../style.ts";

const WHAT = ["operation", "entry", "source", "action", "rule", "tool", "subject", "bytes"];
const WHO = ["author", "host", "conversation"];

export const chainFlag = () =>
  choiceFlag("-s, --scope <scope>", "which chain; by default the project's, or personal outside a project", SCOPES);

export function receiptLine(receipt: Record<string, unknown>, style: Style): string {
  const cells = (names: string[]): string => oneLine(names.flatMap((name) => receipt[name] ?? []).join(" "));
  return [
    style.id(cells(["seq"])),
    style.faint(cells(["time"])),
    style.plain(cells(["kind", ...WHAT])),
    style.faint(cells(WHO)),
  ]
    .filter(Boolean)
    .join("  ");
}
