import * as z from "zod/mini";
import { GUARD_LEVELS } from "../../entry/fields.ts";
import type { Fields, Patch } from "../../entry/schema.ts";
import { EngramError } from "../../errors.ts";
import { described } from "../shapes.ts";

export const GUARD_INPUT = {
  guard: described(z.string(), "A command that this entry rules out."),
  guardLevel: described(z.enum(GUARD_LEVELS), "What the guard does about it. Default: block."),
};

/** The entry's `guard` field with the given parts replaced, or nothing when none is given. */
export async function guardPatch(
  { guard, guardLevel }: z.output<z.ZodMiniObject<typeof GUARD_INPUT>>,
  current?: Fields["guard"],
): Promise<Patch> {
  if (guard === undefined && guardLevel === undefined) return {};
  const command = guard?.trim() ?? current?.command ?? "";
  const { patternWords, TEXT_LIMIT } = await import("../../guard/pattern.ts");
  if (command.length > TEXT_LIMIT || patternWords(command).length === 0) {
    const message = command
      ? `A guard needs a command of at most ${TEXT_LIMIT} characters.`
      : "The guard has no command to rule out.";
    throw new EngramError("usage", message, 'Give one, such as --guard "npm install".');
  }
  return { guard: { command, level: guardLevel ?? current?.level ?? "block" } };
}
