import type { Term, TermScores } from "./bm25f.ts";
import type { Operand, Query } from "./query.ts";
import type { QueryTerms } from "./query-terms.ts";

type Rows = Iterable<number>;

/** The rows that satisfy the query's AND, OR and filters. Scores play no part in it. */
export function matchingRows(query: Query, terms: QueryTerms, scored: Map<Term, TermScores>): number[] {
  const rowsOf = (term: Term): Rows => scored.get(term)?.rows ?? [];
  const ofOperand = (operand: Operand, required: boolean): Rows => {
    const { parts = [], extras = [] } = terms.ofOperand.get(operand) ?? {};
    // As a condition, `github-actions` means both words. A phrase only ever boosts.
    const needsAllParts = operand.kind !== "phrase" && (required || operand.field !== undefined);
    if (!needsAllParts) return union([...parts, ...extras].map(rowsOf));
    const joined = extras.filter(({ token }) => token === operand.parts.join(""));
    return union([intersection(parts.map(rowsOf)), ...joined.map(rowsOf)]);
  };
  const ofQuery = (alternatives: Query, required: boolean): Rows =>
    union(
      alternatives.map((items) => {
        const strict = required || items.length > 1;
        return intersection(
          items.map((item) => ("group" in item ? ofQuery(item.group, strict) : ofOperand(item, strict))),
        );
      }),
    );
  return [...ofQuery(query, false)];
}

export function intersection([first = [], ...rest]: Rows[]): Rows {
  const others = rest.map((rows) => new Set(rows));
  return others.length === 0 ? first : [...first].filter((row) => others.every((other) => other.has(row)));
}

function union(lists: Rows[]): Rows {
  if (lists.length === 1) return lists[0] as Rows;
  const rows = new Set<number>();
  for (const list of lists) for (const row of list) rows.add(row);
  return rows;
}
