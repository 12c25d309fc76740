import { type FieldName, LIMITS } from "./fields.ts";

/** How a field's value passes its limit, if it does. */
export function excessOf(name: FieldName, value: unknown): string | undefined {
  if (Array.isArray(value) && value.length > LIMITS.listItems)
    return `${name} list has more than ${LIMITS.listItems} items`;
  const isLongTitle = name === "title" && typeof value === "string" && [...value].length > LIMITS.titleCharacters;
  return isLongTitle ? `title is longer than ${LIMITS.titleCharacters} characters` : undefined;
}
