import * as z from "zod/mini";
import { frame } from "../../context/frame.ts";
import { impact } from "../impact.ts";
import { warningLines } from "./reading.ts";
import { defineTool } from "./tool.ts";

const LINES = { usual: 10, most: 40 };

export const impactTool = defineTool({
  name: "engram_impact",
  description:
    "Before changing a file or symbol: what imports and calls it (by syntax), and the entries tied to those.",
  effect: "reads",
  input: { ...impact.input.shape, limit: z.optional(z.int().check(z.gte(1), z.lte(LINES.most))) },
  async run(workspace, { limit = LINES.usual, ...input }) {
    const result = await impact(workspace, { ...input, limit });
    const text = warningLines(result.warnings) + frame(result.text);
    return { text, data: { text, omitted: result.omitted } };
  },
});
