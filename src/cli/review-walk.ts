import { EngramError } from "../errors.ts";
import { answersTo, type ReviewItem } from "../operations/review-answers.ts";
import { show } from "../operations/show.ts";
import type { Call } from "./command.ts";
import { editInEditor } from "./commands/edit.ts";
import { renderEntry } from "./commands/show.ts";
import { diffLines } from "./diagnostic-lines.ts";
import { reportFailure } from "./failure.ts";
import { print } from "./output.ts";
import { choose, isInteractive } from "./prompt.ts";
import { loadStyle } from "./style.ts";

/** Shows each entry and applies the user's choice at once, so that stopping loses nothing. */
export async function walkThrough(call: Call, items: ReviewItem[]): Promise<void> {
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

function choicesFor(call: Call, item: ReviewItem) {
  const answers = answersTo(item).map(({ label, hint, apply }) => ({
    label,
    hint,
    value: () => apply(call.workspace),
  }));
  const nothing = async (): Promise<unknown> => undefined;
  const keepingChanges = answers.some(({ label }) => label === "Keep");
  return [
    ...(keepingChanges ? [] : [{ label: "Keep", hint: "change nothing", value: nothing }]),
    ...answers.filter(({ label }) => label !== "Archive"),
    { label: "Edit", value: () => editInEditor(call, item.id, { scope: item.scope }) },
    ...answers.filter(({ label }) => label === "Archive"),
    ...(keepingChanges ? [{ label: "Skip", value: nothing }] : []),
  ];
}
