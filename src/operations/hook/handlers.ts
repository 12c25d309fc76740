import { mayTouchStore } from "./may-touch-store.ts";
import { DIGEST_DUE, type Handler } from "./turn.ts";

/** They run in this order, and one that fails does not stop the next. Put those that need no index first. */
export const HANDLERS: Handler[] = [
  { name: "guard", moments: ["before-tool"], mustFinish: true, load: () => import("./guard.ts") },
  {
    name: "store write",
    moments: ["before-tool"],
    mustFinish: true,
    when: mayTouchStore,
    load: () => import("./before-write.ts"),
  },
  { name: "conversation receipt", moments: ["start", "end"], load: () => import("./conversation-receipt.ts") },
  { name: "write validation", moments: ["after-tool"], when: mayTouchStore, load: () => import("./after-write.ts") },
  { name: "stop gate", moments: ["stop"], load: () => import("./stop-gate.ts") },
  { name: "capture", moments: ["stop", "end"], load: () => import("./capture.ts") },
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
  {
    name: "stale edits",
    moments: ["after-tool"],
    when: ({ workspace }) => workspace.project !== undefined,
    load: () => import("./stale-edits.ts"),
  },
];
