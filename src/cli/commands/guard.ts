import type { CommandGroup } from "../command.ts";

export const command: CommandGroup = {
  subcommands: [
    { name: "check", summary: "Judge a command or a path, without running it", load: () => import("./guard/check.ts") },
    {
      name: "rules",
      summary: "List the rules, and which of them your profile enforces",
      load: () => import("./guard/rules.ts"),
    },
    { name: "blocks", summary: "List the latest matches", load: () => import("./guard/blocks.ts") },
    {
      name: "toggle",
      summary: "Turn a rule off or on",
      load: async () => ({ command: (await import("./guard/changes.ts")).toggle }),
    },
    {
      name: "level",
      summary: "Set a rule's level",
      load: async () => ({ command: (await import("./guard/changes.ts")).level }),
    },
    {
      name: "allow",
      summary: "Allow a command",
      load: async () => ({ command: (await import("./guard/changes.ts")).allow }),
    },
    {
      name: "deny",
      summary: "Take a command off the allow-lists",
      load: async () => ({ command: (await import("./guard/changes.ts")).deny }),
    },
    {
      name: "defaults",
      summary: "Set one level for the built-in rules and your own",
      load: async () => ({ command: (await import("./guard/changes.ts")).defaults }),
    },
    {
      name: "config",
      summary: "Show your guard settings, and on a terminal change them",
      load: () => import("./guard/config.ts"),
    },
    {
      name: "reset",
      summary: "Delete your guard settings",
      load: async () => ({ command: (await import("./guard/changes.ts")).reset }),
    },
  ],
};
