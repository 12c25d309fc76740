import { appendFileSync, readFileSync, statSync } from "node:fs";
import { unlessFailing } from "../errors.ts";
import { parseJson } from "../text/json.ts";

/** The records of a log that engram wrote. A line torn by a crash, or a file that cannot be read, gives none. */
export function readJsonLines<Line>(path: string): Line[] {
  const text = unlessFailing(() => readFileSync(path, "utf8")) ?? "";
  return text.split("\n").filter(Boolean).map(parseJson).filter(Boolean) as Line[];
}

/** Appends in one write, so that parallel hooks need no lock. Past `limit` bytes, only what `keep` gives stays. */
export async function appendJsonLines<Line>(
  path: string,
  records: Line[],
  limit: number,
  keep: (all: Line[]) => Line[] = (all) => all.slice(Math.ceil(all.length / 2)),
): Promise<void> {
  const textOf = (lines: Line[]): string => lines.map((line) => `${JSON.stringify(line)}\n`).join("");
  appendFileSync(path, textOf(records));
  if (statSync(path).size <= limit) return;
  const { writeFileAtomic } = await import("./atomic-file.ts");
  writeFileAtomic(path, textOf(keep(readJsonLines(path))));
}
