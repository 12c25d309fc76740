import { encodingOf } from "../../text/decode.ts";
import { objectsOf, parseFields } from "../../text/json.ts";
import { counted } from "../../text/printable.ts";
import { firstBytesOf, inMemory } from "../byte-range.ts";
import type { Content } from "../content.ts";
import { INGEST_LIMITS, inMebibytes } from "../limits.ts";
import type { Findings, Proposal } from "../proposal.ts";
import { scanTurns } from "../transcripts/read-turns.ts";
import { turnOf } from "../transcripts/records.ts";
import { lastingStatements } from "../transcripts/statements.ts";
import { addTurn, emptySummary } from "../transcripts/summary.ts";
import type { Turn } from "../transcripts/turn.ts";

/** An agent's transcript: what the user stated as lasting, and a summary for the journal. */
export function read(content: Content): Findings {
  const summary = emptySummary();
  const proposals = new Map<string, Proposal>();
  const take = (turn: Turn, line?: number) => {
    addTurn(summary, turn);
    const locator = line === undefined ? undefined : { unit: "line" as const, from: line, to: line };
    for (const each of lastingStatements(turn))
      if (!proposals.has(each.key)) proposals.set(each.key, { ...each, locator });
  };
  const opening = firstBytesOf(content.range, 8);
  const warnings: string[] = [];
  // Gemini also saves a conversation as one indented document.
  if (/^\ufeff?\{[\r\n]/.test(opening.toString())) {
    for (const turn of objectsOf(parseFields(content.text()).messages).flatMap((each) => turnOf(each) ?? []))
      take(turn);
  } else {
    const range = encodingOf(opening) === "utf-8" ? content.range : inMemory(Buffer.from(content.text()));
    const { offset, oversized, damaged } = scanTurns(range, 0, take);
    const limit = inMebibytes(INGEST_LIMITS.transcriptLineBytes);
    if (oversized > 0) warnings.push(`Left out ${counted(oversized, "line")} of more than ${limit}.`);
    if (offset < range.size) warnings.push("Left out the last line, which is unfinished.");
    if (damaged > 0) warnings.push(`Left out ${counted(damaged, "line")} of invalid JSON or UTF-8.`);
  }
  return { proposals: [...proposals.values()], skipped: "the user stated nothing as lasting", warnings, summary };
}
