import type { FileWrite } from "../context/events.ts";

const HEADERS: [prefix: string, action: FileWrite["action"]][] = [
  ["*** Add File:", "create"],
  ["*** Update File:", "edit"],
  ["*** Delete File:", "delete"],
];
const MOVE = "*** Move to:";

/** The files that an `apply_patch` text changes, with paths as it gives them and the lines that it adds. */
export function patchWrites(patch: string): FileWrite[] {
  const writes: FileWrite[] = [];
  for (const line of patch.split(/\r?\n/)) {
    const current = writes.at(-1);
    // The hosts accept an indented header.
    const trimmed = line.trim();
    const header = HEADERS.find(([prefix]) => trimmed.startsWith(prefix));
    if (header) {
      writes.push({ path: trimmed.slice(header[0].length).trim(), action: header[1] });
    } else if (current && trimmed.startsWith(MOVE)) {
      current.action = "delete";
      writes.push({ path: trimmed.slice(MOVE.length).trim(), action: "edit" });
    } else if (current && line.startsWith("+")) {
      current.text = `${current.text ?? ""}${line.slice(1)}\n`;
    }
  }
  return writes;
}
