import { join } from "node:path";
import { withLineEnds } from "./blocks.ts";
import type { Document } from "./document.ts";
import { SKILLS, skillFile } from "./skills.ts";

const MARK = "<!-- engram replaces or removes this file while this line is in it. -->";

/** A file for each skill, in a host's folder of skills. */
export function skillDocuments(folder: string): Document[] {
  return SKILLS.map((skill) => ({
    path: join(folder, skill.name, "SKILL.md"),
    holds: "skill",
    add: (text) =>
      text.trim() === "" || text.includes(MARK)
        ? { text: withLineEnds(`${skillFile(skill)}\n${MARK}\n`, text) }
        : { text, kept: ["skill"] },
    remove: (text) => (text.includes(MARK) ? "" : text),
    parts: (text) => (text.includes(MARK) ? [{ kind: "skill" }] : []),
  }));
}
