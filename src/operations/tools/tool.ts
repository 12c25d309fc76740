import * as z from "zod/mini";
import { inert } from "../../context/frame.ts";
import { EngramError } from "../../errors.ts";
import type { Workspace } from "../../store/workspace.ts";
import { defineOperation } from "../operation.ts";

/** Hosts show a model only one of the two forms, so each says everything. */
export interface ToolResult {
  text: string;
  data: Record<string, unknown>;
}

/** An operation as agents get it, through MCP and the plugins alike. */
export interface Tool {
  name: string;
  description: string;
  /** `adds` never changes or loses what is there; `changes` may. */
  effect: "reads" | "adds" | "changes";
  input: z.ZodMiniObject;
  /** Checks the input, which not every host does. */
  run(workspace: Workspace, input: unknown): Promise<ToolResult>;
}

export function defineTool<Shape extends z.core.$ZodShape>(
  tool: Pick<Tool, "name" | "description" | "effect"> & {
    input: Shape;
    run(workspace: Workspace, input: z.output<z.ZodMiniObject<Shape>>): Promise<ToolResult>;
  },
): Tool {
  const input: z.ZodMiniObject = z.strictObject(tool.input);
  const checked = defineOperation({ input, output: () => z.custom<ToolResult>(), run: tool.run as Tool["run"] });
  return {
    ...tool,
    input,
    run: (workspace, given) => checked({ ...workspace, agent: true }, (given ?? {}) as Record<string, unknown>),
  };
}

/** The input as JSON Schema, less what costs tokens and tells a model nothing. */
export function inputSchemaOf({ input }: Pick<Tool, "input">): Record<string, unknown> {
  const { $schema: _, ...schema } = z.toJSONSchema(input, {
    io: "input",
    override({ jsonSchema }) {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });
  return schema;
}

export function describeFailure(error: unknown): string {
  const hint = error instanceof EngramError && error.hint ? `\n${error.hint}` : "";
  return inert((error instanceof Error ? error.message : String(error)) + hint);
}
