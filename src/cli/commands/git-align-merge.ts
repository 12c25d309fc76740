import { resolve } from "node:path";
import { mapSides } from "../../entry/merge-fields.ts";
import { alignMerge } from "../../operations/align-merge.ts";
import type { CommandDefinition } from "../command.ts";

export const command: CommandDefinition = {
  declare: (command) =>
    command
      .argument("<base>", "git's %O; all three files are rewritten")
      .argument("<ours>", "git's %A")
      .argument("<theirs>", "git's %B"),
  async run({ workspace, args: [base = "", ours = "", theirs = ""] }) {
    alignMerge(mapSides([base, ours, theirs], (path) => resolve(workspace.cwd, path)));
  },
};
