import type { MemoryScope } from "../../entry/fields.ts";
import type { Output } from "../calls.ts";
import { h } from "./dom.ts";
import { editButton } from "./editor.ts";
import { renderEntry } from "./entry-view.ts";
import type { Queue } from "./queue-view.ts";
import { entryAddress } from "./route.ts";
import type { Call } from "./source.ts";

type Item = Output<"listInbox">["results"][number];

export function inboxQueue(call: Call, scopes: MemoryScope[], changed: () => void): Queue<Item> {
  const accept = ({ id, title, proposedFor }: Item, scope: MemoryScope) => ({
    label: `Accept into ${scope}`,
    hint: scope === "project" ? "for everyone with this repository" : "for you alone",
    async run() {
      const { failed, warnings } = await call("acceptProposals", {
        ids: [id],
        ...(scope !== proposedFor && { scope }),
      });
      if (failed[0]) throw new Error(`${failed[0].message} ${failed[0].hint ?? ""}`);
      return [`Accepted into ${scope} memory: ${title}.`, ...warnings];
    },
  });
  const reject = ({ id, title }: Item) => ({
    label: "Reject",
    hint: "it will not be proposed again",
    run: async () => [`Rejected: ${title}.`, ...(await call("rejectProposals", { ids: [id] })).warnings],
  });
  return {
    fetch: async () => (await call("listInbox", {})).results.map((item) => ({ ...item, snippet: item.source })),
    whenEmpty: ["The inbox is empty", "What engram ingest extracts waits here until you accept it."],
    reasons: ({ proposedFor, supersedes, guard }) => [
      h(
        "p",
        {},
        `Proposed for ${proposedFor} memory.`,
        supersedes && [
          " It would replace ",
          h("a", { href: entryAddress({ id: supersedes, scope: proposedFor }) }, supersedes),
          ".",
        ],
        guard && [" It would guard against ", h("code", {}, guard), "."],
      ),
    ],
    decisions: (item) => [
      ...[...new Set([item.proposedFor, ...scopes])].map((scope) => accept(item, scope)),
      reject(item),
    ],
    content: async ({ id, scope }) =>
      renderEntry({ ...(await call("show", { id, scope })), targets: [] }, editButton(call, { id, scope }, changed)),
  };
}
