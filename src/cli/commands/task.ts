import type { CommandGroup } from "../command.ts";

export const command: CommandGroup = {
  subcommands: [
    { name: "add", summary: "Record work that outlives a conversation", load: () => import("./task/add.ts") },
    { name: "list", summary: "List open tasks, the oldest first", load: () => import("./task/list.ts") },
    { name: "done", summary: "Close a task whose evidence passes", load: () => import("./task/done.ts") },
    {
      name: "probe",
      summary: "Find tasks that are stale, or finished but open",
      load: () => import("./task/probe.ts"),
    },
  ],
};
