import type { CommandGroup } from "../command.ts";

export const command: CommandGroup = {
  subcommands: [
    { name: "pre-commit", summary: "Check the staged content of entries", load: () => import("./git-pre-commit.ts") },
    {
      name: "align-merge",
      summary: "Merge an entry's fields in three temporary files, ahead of git merge-file",
      load: () => import("./git-align-merge.ts"),
    },
  ],
};
