import * as z from "zod/mini";
import { GUARD_LEVELS } from "../../entry/fields.ts";
import { EngramError } from "../../errors.ts";
import { decide, type Objection, severest } from "../../guard/decide.ts";
import type { Call } from "../../guard/judge.ts";
import { allSources, enclosingProjects, fromEnclosing, placeOf } from "../../guard/sources.ts";
import { defineOperation } from "../operation.ts";
import { described } from "../shapes.ts";

/** Judges a command or a path with every rule, whatever the profile. It runs nothing and leaves no receipt. */
export const checkGuard = defineOperation({
  input: z.strictObject({
    command: z.optional(z.string()),
    path: z.optional(z.string()),
    read: described(z.boolean(), "The path is only read."),
    powershell: described(z.boolean(), "The command is PowerShell."),
  }),
  output: () =>
    z.object({
      action: z.enum(["allow", ...GUARD_LEVELS]),
      rule: z.nullable(z.string()),
      reason: z.nullable(z.string()),
      warnings: z.array(z.string()),
    }),
  async run(workspace, { command, path, read, powershell }) {
    const calls: Call[] = [];
    if (command !== undefined) calls.push({ kind: "command", command, shell: powershell ? "powershell" : "bash" });
    if (path !== undefined) calls.push({ kind: "path", path, access: read ? "read" : "write" });
    if (calls.length === 0) throw new EngramError("usage", "There is nothing to judge.", "Give a command or --path.");
    const objections: (Objection | undefined)[] = [];
    const warnings = new Set<string>();
    for (const each of [workspace, ...(await enclosingProjects(workspace))]) {
      const sources = await allSources(each);
      const objection = await decide(calls, sources, placeOf(each));
      objections.push(objection && each !== workspace ? fromEnclosing(objection, each) : objection);
      for (const problem of sources.problems) warnings.add(problem);
    }
    const { action = "allow" as const, rule = null, reason = null } = severest(objections) ?? {};
    return { action, rule, reason, warnings: [...warnings] };
  },
});
