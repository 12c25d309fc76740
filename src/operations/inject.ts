import * as z from "zod/mini";
import { CLI_VERBS, guidance } from "../context/guidance.ts";
import { defineOperation } from "./operation.ts";

/** Instructions to paste into the prompt of an agent that can run commands. */
export const inject = defineOperation({
  input: z.strictObject({}),
  output: () => z.object({ text: z.string() }),
  run: async () => ({ text: `## Project memory\n\n${guidance(CLI_VERBS)}` }),
});
