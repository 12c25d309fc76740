import { DIGEST_DUE, type Handler } from "./turn.ts";

/** They run in this order, and one that fails does not stop the next. Put those that need no index first. */
export const HANDLERS: Handler[] = [
  {
    name: "digest",
    moments: ["start", "compaction", "subagent-start", "prompt"],
    when: ({ event, conversation }) => event.kind !== "prompt" || conversation.list(DIGEST_DUE).length > 0,
    load: () => import("./digest.ts"),
  },
  {
    name: "recall",
    moments: ["prompt", "after-tool"],
    when: ({ event }) => event.takesContext,
    load: () => import("./recall.ts"),
  },
];
