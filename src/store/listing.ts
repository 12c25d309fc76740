import { lstatSync, readdirSync } from "node:fs";
import { sep } from "node:path";
import { unlessFailing, unlessMissing } from "../errors.ts";

/** Size, mtime, ctime and inode: a file whose stamp is unchanged holds the same bytes. */
export const STAMP_WIDTH = 4;

export interface Listing {
  /** Paths from the entries folder with forward slashes, sorted. */
  names: string[];
  /** `STAMP_WIDTH` numbers for each name. */
  stamps: Float64Array;
  /** Files that are not named like entries, such as attachments. */
  others: string[];
}

export const ENTRY_NAME = /\.(?:md|markdown)$/i;
const MISSING_IS_FINE = { throwIfNoEntry: false } as const;

/** Lists and stamps the files that should be entries. It follows no link, and this is the floor under every read. */
export function listEntryFiles(folder: string, { ownsProcess = false } = {}): Listing {
  const candidates = unlessMissing(() => readdirSync(folder)) ?? [];
  // From inside the folder the system walks no path for each file, which saves an eighth of the time.
  const previous = ownsProcess && candidates.length > 0 ? enter(folder) : undefined;
  try {
    return stampFiles(previous ? "" : folder + sep, candidates);
  } finally {
    if (previous) unlessFailing(() => process.chdir(previous));
  }
}

/** Gives the folder that the process left, or undefined when it could not move. */
function enter(folder: string): string | undefined {
  return unlessFailing(() => {
    const previous = process.cwd();
    process.chdir(folder);
    return previous;
  });
}

function stampFiles(prefix: string, candidates: string[]): Listing {
  const names: string[] = [];
  const others: string[] = [];
  let stamps = new Float64Array(candidates.length * STAMP_WIDTH);
  let previous = "";
  let sorted = true;
  for (let at = 0; at < candidates.length; at++) {
    const name = candidates[at] as string;
    // Hidden files belong to editors and to git.
    if (name.charCodeAt(0) === 46) continue;
    const stats = lstatSync(prefix + name, MISSING_IS_FINE);
    // A name that is not valid UTF-8 cannot be opened, and is kept so that it gets reported.
    if (!stats && !name.includes("\ufffd")) continue;
    if (stats?.isDirectory()) {
      const inside = unlessMissing(() => readdirSync(prefix + name)) ?? [];
      for (const child of inside) if (!child.startsWith(".")) candidates.push(`${name}/${child}`);
      if (candidates.length * STAMP_WIDTH > stamps.length)
        stamps = enlarged(stamps, candidates.length * STAMP_WIDTH * 2);
    } else if (ENTRY_NAME.test(name) || stats?.isSymbolicLink()) {
      const slot = names.length * STAMP_WIDTH;
      stamps[slot] = stats ? stats.size : Number.NaN;
      stamps[slot + 1] = stats ? stats.mtimeMs : 0;
      stamps[slot + 2] = stats ? stats.ctimeMs : 0;
      stamps[slot + 3] = stats ? stats.ino : 0;
      if (name < previous) sorted = false;
      previous = name;
      names.push(name);
    } else others.push(name);
  }
  return sorted ? { names, stamps, others } : inNameOrder({ names, stamps, others });
}

export function stampAt(stamps: Float64Array, position: number): Float64Array {
  return stamps.subarray(position * STAMP_WIDTH, (position + 1) * STAMP_WIDTH);
}

function enlarged(stamps: Float64Array, length: number): Float64Array<ArrayBuffer> {
  const larger = new Float64Array(length);
  larger.set(stamps);
  return larger;
}

function inNameOrder({ names, stamps, others }: Listing): Listing {
  const order = [...names.keys()].sort((a, b) => ((names[a] as string) < (names[b] as string) ? -1 : 1));
  const ordered = new Float64Array(stamps.length);
  for (let slot = 0; slot < order.length * STAMP_WIDTH; slot++) {
    ordered[slot] = stamps[
      (order[Math.floor(slot / STAMP_WIDTH)] as number) * STAMP_WIDTH + (slot % STAMP_WIDTH)
    ] as number;
  }
  return { names: order.map((position) => names[position] as string), stamps: ordered, others };
}
