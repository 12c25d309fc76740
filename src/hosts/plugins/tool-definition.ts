import { inputSchemaOf, type Tool, type ToolResult } from "../../operations/tools/tool.ts";

/** A tool in the shape that Pi and OpenClaw share. `Rest` is what the host passes after the input. */
export function toolDefinition<Rest extends unknown[]>(
  tool: Tool,
  run: (input: unknown, ...rest: Rest) => Promise<ToolResult>,
) {
  return {
    name: tool.name,
    label: tool.name.replace("_", " "),
    description: tool.description,
    parameters: inputSchemaOf(tool),
    async execute(_callId: string, input: unknown, ...rest: Rest) {
      const { text, data } = await run(input, ...rest);
      return { content: [{ type: "text", text }], details: data };
    },
  };
}
