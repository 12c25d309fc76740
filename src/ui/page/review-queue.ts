import type { Output } from "../calls.ts";
import { h } from "./dom.ts";
import { storedEntry } from "./entry-pane.ts";
import type { Queue } from "./queue-view.ts";
import { memoryOf } from "./route.ts";
import type { Call, Source } from "./source.ts";

type Item = Output<"reviewQueue">["results"][number];

const DIFF_CLASSES: Record<string, string> = { "+": "added", "-": "removed" };

export function reviewQueue(source: Source, call: Call, changed: () => void): Queue<Item> {
  return {
    async fetch() {
      const { results } = await call("reviewQueue", {});
      return results.map((item) => ({
        ...item,
        snippet: item.details.map(({ message }) => sentence(message)).join(" "),
      }));
    },
    whenEmpty: ["Nothing to review", "Entries come here when they are due, expire, or their code changes."],
    reasons: ({ details }) =>
      details.flatMap(({ message, diff }) => [h("p", {}, sentence(message)), ...(diff ? [renderDiff(diff)] : [])]),
    decisions: ({ id, scope, title, answers }) =>
      answers.map(({ label, hint }) => ({
        label,
        hint,
        run: async () => [
          `${label}: ${title}.`,
          ...(await call("answerReview", { id, scope: memoryOf(scope), label })).warnings,
        ],
      })),
    content: ({ id, scope }) => storedEntry(source, { id, scope: memoryOf(scope) }, changed),
  };
}

function sentence(message: string): string {
  return `${message.replace(/^(?:it|its|following)\b/, (word) => word.charAt(0).toUpperCase() + word.slice(1))}.`;
}

function renderDiff(diff: string): HTMLElement {
  const lines = diff.trimEnd().split("\n");
  return h(
    "pre",
    { tabindex: 0 },
    lines.map((line) => h("div", { class: DIFF_CLASSES[line.charAt(0)] }, line)),
  );
}
