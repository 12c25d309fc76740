import { realpathSync } from "node:fs";
import type { CommandDefinition } from "../command.ts";

export const command: CommandDefinition = {
  examples: ["engram mcp -C ~/work/shop"],
  async run({ workspace: { cwd } }) {
    // The build keeps this in a bundle of its own, so that the SDK adds nothing to the chunks that reads load.
    const { serve } = await import("../../mcp/server.ts");
    serve({ cwd, useRoots: cwd === realpathSync.native(".") });
  },
};
