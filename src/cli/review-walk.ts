import { EngramError } from "../errors.ts";
import { edit } from "../operations/edit.ts";
import type { review } from "../operations/review.ts";
import { show } from "../operations/show.ts";
import { verify } from "../operations/verify.ts";
import type { Call } from "./command.ts";
import { editInEditor } from "./commands/edit.ts";
import { renderEntry } from "./commands/show.ts";
import { diffLines } from "./diagnostic-lines.ts";
import { reportFailure } from "./failure.ts";
import { print } from "./output.ts";
import { choose, isInteractive } from "./prompt.ts";
import { loadStyle } from "./style.ts";

type Item = Awaited<ReturnType<typeof review>>["results"][number];
type Changes = Omit<Parameters<typeof edit>[1], "id">;

const POSTPONEMENT = "90d";

/** What answers each reason when the entry is kept as it is, and when it is postponed. */
const ANSWERS: Record<string, { keep: NonNullable<Changes["clear"]>[number]; postpone?: Changes }> = {
  review_due: { keep: "reviewAfter", postpone: { reviewAfter: POSTPONEMENT } },
  expired: { keep: "expires", postpone: { expires: POSTPONEMENT } },
  supersedes_not_found: { keep: "supersedes" },
};

/** Shows each entry and applies the user's choice at once, so that stopping loses nothing. */
export async function walkThrough(call: Call, items: Item[]): Promise<void> {
  if (!isInteractive())
    throw new EngramError(
      "refused",
      "There is no terminal to ask on.",
      "Run `engram review`, which prints a command for each entry.",
    );
  const style = await loadStyle();
  for (const [at, item] of items.entries()) {
    try {
      print(`\n${renderEntry(await show(call.workspace, { id: item.id, scope: item.scope }), style)}\n`);
      print(item.details.map(({ diff }) => diffLines(diff, style)).join(""));
      const question = `${at + 1} of ${items.length}: ${item.details.map(({ message }) => message).join("; ")}`;
      const action = await choose(question, choicesFor(call, item));
      if (!action) return;
      await action();
    } catch (error) {
      if (!(error instanceof EngramError)) throw error;
      reportFailure(error);
    }
  }
}

function choicesFor(call: Call, { id, scope, reasons, state }: Item) {
  const answers = reasons.flatMap((reason) => ANSWERS[reason] ?? []);
  const change = (changes: Changes) => () => edit(call.workspace, { ...changes, id, scope });
  const nothing = async (): Promise<unknown> => undefined;
  const clear = answers.map(({ keep }) => keep);
  const later = answers.flatMap(({ postpone }) => postpone ?? []);
  const canVerify = reasons.some((reason) => reason.startsWith("anchor_")) && !reasons.includes("anchor_missing");
  return [
    {
      label: "Keep",
      hint: clear.length > 0 ? `clear ${clear.join(" and ")}` : "change nothing",
      value: clear.length > 0 ? change({ clear }) : nothing,
    },
    ...(canVerify
      ? [{ label: "Verify", hint: "it is true of today's code", value: () => verify(call.workspace, { id }) }]
      : []),
    ...(later.length > 0
      ? [{ label: "Postpone", hint: `by ${POSTPONEMENT}`, value: change(Object.assign({}, ...later)) }]
      : []),
    { label: "Edit", value: () => editInEditor(call, id, { scope }) },
    ...(state === "archived" || state === "superseded"
      ? []
      : [{ label: "Archive", value: change({ status: "archived" }) }]),
    ...(clear.length > 0 ? [{ label: "Skip", value: nothing }] : []),
  ];
}
