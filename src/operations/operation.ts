import type * as z from "zod/mini";
import { EngramError } from "../errors.ts";
import type { Workspace } from "../store/workspace.ts";

/** A verb. Its schemas give its types, its tool schema for agents, and its file in `schemas/`. */
export interface Operation<
  Input extends z.ZodMiniType = z.ZodMiniObject,
  Output extends z.ZodMiniType = z.ZodMiniObject,
> {
  (workspace: Workspace, input: z.input<Input>): Promise<z.output<Output>>;
  readonly input: Input;
  /** A function, so that running the verb does not pay for building it. */
  readonly output: () => Output;
}

export const SCHEMA_VERSION = 1;

export function defineOperation<Input extends z.ZodMiniType, Output extends z.ZodMiniType>(definition: {
  input: Input;
  output: () => Output;
  run: (workspace: Workspace, input: z.output<Input>) => Promise<z.output<Output>>;
}): Operation<Input, Output> {
  const { input, output, run } = definition;
  const call = async (workspace: Workspace, given: z.input<Input>): Promise<z.output<Output>> => {
    const parsed = input.safeParse(given);
    if (!parsed.success) throw new EngramError("usage", parsed.error.issues.map(describeIssue).join(" "));
    return run(workspace, parsed.data);
  };
  return Object.assign(call, { input, output });
}

function describeIssue(issue: z.core.$ZodIssue): string {
  const name = issue.path.join(".") || "The input";
  switch (issue.code) {
    case "invalid_value":
      return `${name} must be one of ${issue.values.join(", ")}.`;
    case "invalid_type":
      return `${name} must be ${issue.expected === "int" ? "a whole number" : `of type ${issue.expected}`}.`;
    case "too_small":
      return `${name} must be at least ${issue.minimum}.`;
    case "too_big":
      return `${name} must be at most ${issue.maximum}.`;
    case "unrecognized_keys":
      return `There is no input named ${issue.keys.join(" or ")}.`;
    default:
      return `${name} is not valid.`;
  }
}
