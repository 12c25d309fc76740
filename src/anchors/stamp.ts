import { statSync } from "node:fs";
import { unlessFailing } from "../errors.ts";

export const NO_FILE = "none";

/**
 * A text that changes whenever the file does. Undefined while the file is so new that a second write could get the
 * same timestamp (git's "racily clean" case), so take it before reading the file, or say when reading began.
 */
export function stampOf(file: string, readAt = Date.now()): string | undefined {
  const stats = unlessFailing(() => statSync(file, { throwIfNoEntry: false }));
  if (!stats) return NO_FILE;
  const { size, mtimeMs, ctimeMs, ino } = stats;
  // Whole seconds betray a coarse file system; FAT counts in twos. Others tick at least every 16 ms.
  const tick = (time: number): number => (time % 1000 === 0 ? 2100 : 40);
  const isRacy = (time: number): boolean => time > readAt - tick(time) && time < Date.now() + tick(time);
  return isRacy(mtimeMs) || isRacy(ctimeMs) ? undefined : `${size} ${mtimeMs} ${ctimeMs} ${ino}`;
}
