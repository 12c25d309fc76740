import type { CommandGroup } from "../command.ts";

export const command: CommandGroup = {
  subcommands: [
    { name: "log", summary: "List the latest receipts", load: () => import("./provenance/log.ts") },
    { name: "show", summary: "Tell one entry's story", load: () => import("./provenance/show.ts") },
    {
      name: "verify",
      summary: "Check that no receipt was changed, removed or moved",
      load: () => import("./provenance/verify.ts"),
    },
    { name: "export", summary: "Print a whole chain as JSON Lines", load: () => import("./provenance/export.ts") },
    { name: "seal", summary: "Write the chain's head to a file to commit", load: () => import("./provenance/seal.ts") },
  ],
};
