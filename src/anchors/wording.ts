import { posix } from "node:path";
import { oneLine } from "../text/printable.ts";
import { shorten } from "../text/shorten.ts";
import { formatSpec, type Judgement, type Target } from "./anchor.ts";

const SPEC_BYTES = 200;

/** A spec on one short line, for messages. */
export function briefSpec(target: Target): string {
  return shorten(oneLine(formatSpec(target)), SPEC_BYTES);
}

/** What has happened to an anchor's code, in one line. */
export function describeJudgement({ anchor, verdict }: Judgement): string {
  const spec = briefSpec(anchor);
  if (verdict.state === "fresh") return `${spec} is unchanged`;
  if (verdict.state === "missing") return `${spec} is missing: ${verdict.reason}`;
  const path = briefSpec({ path: verdict.current.path });
  if (verdict.state === "changed")
    return `${spec} has changed${verdict.current.path === anchor.path ? "" : `, and is now in ${path}`}`;
  if (!verdict.twin) return `${spec} has moved to ${path}`;
  const twin = briefSpec({ path: verdict.twin });
  const keptName = (file: string): boolean => posix.basename(file) === posix.basename(anchor.path);
  return keptName(verdict.current.path) && !keptName(verdict.twin)
    ? `${spec} has probably moved to ${path}, but ${twin} holds an identical copy`
    : `${spec} has moved, but where to is ambiguous: ${path} and ${twin} hold identical copies`;
}

/** The flags that give an entry these anchors, ready for a shell. */
export function anchorFlags(specs: string[]): string {
  const word = (spec: string): string => (/^[\w./#@-]+$/.test(spec) ? spec : `'${spec.replaceAll("'", "'\\''")}'`);
  return specs.map((spec) => `--anchor ${word(spec)}`).join(" ");
}

export function waysToSettle(id: string): string {
  return `If it is still true: engram verify ${id}. If not, correct it (engram edit ${id}, with --anchor if the code is elsewhere) or supersede it (engram add --supersedes ${id}).`;
}
