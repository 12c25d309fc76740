import type { Workspace } from "../store/workspace.ts";
import { edit } from "./edit.ts";
import type { review } from "./review.ts";
import { verify } from "./verify.ts";

export type ReviewItem = Awaited<ReturnType<typeof review>>["results"][number];
type Changes = Omit<Parameters<typeof edit>[1], "id">;

/** One way to settle an entry in the review queue. */
export interface Answer {
  label: "Keep" | "Verify" | "Postpone" | "Archive";
  hint: string;
  apply: (workspace: Workspace) => Promise<{ warnings: string[] }>;
}

const POSTPONEMENT = "90d";

/** What answers each reason when the entry is kept as it is, and when it is postponed. */
const ANSWERS: Record<string, { keep: NonNullable<Changes["clear"]>[number]; postpone?: Changes }> = {
  review_due: { keep: "reviewAfter", postpone: { reviewAfter: POSTPONEMENT } },
  expired: { keep: "expires", postpone: { expires: POSTPONEMENT } },
  supersedes_not_found: { keep: "supersedes" },
};

/** The answers that would change something. */
export function answersTo({ id, scope, reasons, state }: ReviewItem): Answer[] {
  const known = reasons.flatMap((reason) => ANSWERS[reason] ?? []);
  const change = (changes: Changes) => (workspace: Workspace) => edit(workspace, { ...changes, id, scope });
  const clear = known.map(({ keep }) => keep);
  const later = known.flatMap(({ postpone }) => postpone ?? []);
  const answers: Answer[] = [];
  if (clear.length > 0) answers.push({ label: "Keep", hint: `clear ${clear.join(" and ")}`, apply: change({ clear }) });
  if (reasons.some((reason) => reason.startsWith("anchor_")) && !reasons.includes("anchor_missing"))
    answers.push({
      label: "Verify",
      hint: "it is true of today's code",
      apply: (workspace) => verify(workspace, { id }),
    });
  if (later.length > 0)
    answers.push({ label: "Postpone", hint: `by ${POSTPONEMENT}`, apply: change(Object.assign({}, ...later)) });
  if (state !== "archived" && state !== "superseded")
    answers.push({ label: "Archive", hint: "keep it only as history", apply: change({ status: "archived" }) });
  return answers;
}
