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
  /** For the command line and hooks, whose input is already typed and checked. It spares a read 4 ms. */
  readonly unchecked: (workspace: Workspace, input: z.output<Input>) => Promise<z.output<Output>>;
  /** A function, so that running the verb does not pay for building it. */
  readonly output: () => Output;
}

export const SCHEMA_VERSION = 1;

export function defineOperation<Input extends z.ZodMiniType, Output extends z.ZodMiniType>(definition: {
  /** A function where `unchecked` callers should not pay for building it. */
  input: Input | (() => Input);
  output: () => Output;
  run: (workspace: Workspace, input: z.output<Input>) => Promise<z.output<Output>>;
}): Operation<Input, Output> {
  const { output, run } = definition;
  let schema: Input | undefined;
  const input = (): Input =>
    (schema ??= typeof definition.input === "function" ? definition.input() : definition.input);
  const call = async (workspace: Workspace, given: z.input<Input>): Promise<z.output<Output>> => {
    const parsed = input().safeParse(given);
    if (!parsed.success) throw new EngramError("usage", parsed.error.issues.map(describeIssue).join(" "));
    return run(workspace, parsed.data);
  };
  const operation = Object.assign(call, { output, unchecked: run });
  return Object.defineProperty(operation, "input", { get: input }) as Operation<Input, Output>;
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
