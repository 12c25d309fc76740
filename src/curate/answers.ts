import type { Entry } from "../entry/schema.ts";
import { EngramError } from "../errors.ts";
import { calloutsIn } from "../text/callouts.ts";
import { combinedFields, combinedStanding } from "./combine.ts";
import type { Draft } from "./draft.ts";
import type { Action } from "./step.ts";
import { SUMMARY_SOURCE } from "./steps/topics.ts";

export interface Answer {
  action: Action;
  id?: string;
  title?: string;
  body?: string;
}

const SUMMARY_TAGS = 3;

/** What each action does to the entries of a work item. None deletes or overwrites any text. */
export const ANSWERS: Record<Action, (draft: Draft, rows: number[], answer: Answer) => void> = {
  replace(draft, rows, answer) {
    const entries = rows.map((row) => draft.entry(row));
    const model = rows[0] as number;
    const { id, title } = draft.entry(model);
    const others = rows.filter((row) => row !== model);
    refuseToLose(draft, rows);
    const text = textOf({ ...answer, title: answer.title ?? title });
    const fields = combinedFields(entries);
    const successor = draft.add(
      {
        ...fields,
        ...text,
        tags: fields.tags ?? [],
        ...combinedStanding(entries),
        supersedes: id,
        accepted: null,
      },
      model,
    );
    for (const row of rows) draft.patch(row, { status: "superseded" });
    for (const row of others) draft.relate(row, [successor]);
  },
  keep(draft, rows, { id = "" }) {
    const [keeper, rival] = rows.filter((row) => draft.entry(row).id.endsWith(id.toLowerCase()));
    if (!id || keeper === undefined || rival !== undefined)
      throw new EngramError("usage", "keep needs the id of one of the item's entries");
    const losers = rows.filter((row) => row !== keeper);
    refuseToLose(draft, losers);
    for (const loser of losers) draft.supersede(keeper, loser);
  },
  archive(draft, [row]) {
    refuseToLose(draft, [row as number]);
    draft.patch(row as number, { status: "archived" });
  },
  link(draft, rows) {
    draft.relate(
      rows.at(-1) as number,
      rows.slice(0, -1).map((row) => draft.entry(row).id),
    );
  },
  summarize(draft, rows, answer) {
    const entries = rows.map((row) => draft.entry(row));
    const isCommon = (tag: string): boolean =>
      2 * entries.filter(({ tags }) => tags.includes(tag)).length > entries.length;
    const tags = (combinedFields(entries).tags ?? []).filter(isCommon).slice(0, SUMMARY_TAGS);
    draft.add({
      ...textOf(answer),
      type: "context",
      tags,
      related: entries.map(({ id }) => id),
      sourceType: "other",
      sourceRef: SUMMARY_SOURCE,
    });
  },
  // The caller remembers it, and no entry changes.
  dismiss() {},
};

function textOf({ action, title, body }: Answer): Pick<Entry, "title" | "body"> {
  if (!title || !body) throw new EngramError("usage", `${action} needs a ${title ? "body" : "title"}`);
  if (calloutsIn(body).length > 0) throw new EngramError("usage", "the new body still holds a feedback callout");
  return { title, body };
}

function refuseToLose(draft: Draft, rows: number[]): void {
  const held = rows.map((row) => draft.entry(row)).find(({ guard, task }) => guard || task?.state === "open");
  if (held)
    throw new EngramError(
      "refused",
      `that would retire ${held.id}, and ${held.guard ? "its guard rule" : "an open task"} with it`,
    );
}
