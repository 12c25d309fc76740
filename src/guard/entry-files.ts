import { join } from "node:path";
import { readFields } from "../entry/parse.ts";
import type { Fields } from "../entry/schema.ts";
import { readStoreFile } from "../store/entry-file.ts";
import { listEntryFiles } from "../store/listing.ts";
import type { Store } from "../store/stores.ts";
import { toLf } from "../text/lines.ts";
import type { EntryRule } from "./rules/rule.ts";

const MATTERS = /^["']?(?:guard|supersedes)["']?[ \t]*:/im;
const RULE_KEYS = ["id", "status", "expires", "appliesTo", "guard"];

/** Entry rules without the index, from files that may be broken. They were not scanned, so none is quoted. */
export function rulesInFiles(store: Store, now: number, names = listEntryFiles(store.entries).names): EntryRule[] {
  const rules: EntryRule[] = [];
  const replaced = new Set<string | undefined>();
  for (const name of names) {
    const file = readStoreFile(store, name);
    if (!file || "code" in file || !MATTERS.test(file.text)) continue;
    const { fields, problems } = readFields(file.text);
    if (problems.length === 0 && fields.supersedes !== fields.id) replaced.add(fields.supersedes);
    const { id, status = "active", expires, appliesTo, guard } = problems.length > 0 ? salvage(file.text) : fields;
    if (!guard || status !== "active" || (expires && Date.parse(expires) <= now)) continue;
    rules.push({ id: id ?? "unknown", path: join(store.entries, name), ...guard, appliesTo });
  }
  return rules.filter(({ id }) => !replaced.has(id));
}

/** Reads each key on its own, so that a merge conflict or a slip elsewhere in the file does not lift the rule. */
function salvage(text: string): Partial<Fields> {
  const [header = ""] = toLf(text).split(/\n---[ \t]*(?:\n|$)/, 1);
  const read = (lines: string) => readFields(`---\n${lines}\n---\n`).fields;
  const parts = RULE_KEYS.map((key) => {
    const lines = new RegExp(`^${key}[ \\t]*:.*(?:\\n[ \\t-].*)*`, "im").exec(header)?.[0];
    // A level that cannot be read counts as the default one.
    return lines && { ...read(lines.replace(/\blevel:[^,}\n]*/i, "level: block")), ...read(lines) };
  });
  return Object.assign({}, ...parts);
}
