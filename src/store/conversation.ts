import { mkdirSync, readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { nameHash } from "../text/hash.ts";
import { appendJsonLines, readJsonLines } from "./json-lines.ts";
import { preparePrivateFolder, privateFolder } from "./private-folder.ts";
import type { Workspace } from "./workspace.ts";

const FILE_BYTES = 256 * 1024;
const LIST_ITEMS = 500;
const MOST_CONVERSATIONS = 400;

/** Adds the values to the list. With none, it empties the list. */
type Change = [list: string, ...values: string[]];

/** Named lists of short texts that last for one conversation of one agent. Without an id, nothing is kept. */
export class Conversation {
  private readonly workspace: Workspace;
  private readonly name: string | undefined;
  private readonly unsaved: Change[] = [];
  private saved?: Change[];

  constructor(workspace: Workspace, id: string | undefined, agent = "") {
    this.workspace = workspace;
    this.name = id && join("conversations", `${nameHash(`${id}\0${agent}`)}.jsonl`);
  }

  list(name: string): string[] {
    this.saved ??= this.name ? readJsonLines<Change>(join(privateFolder(this.workspace), this.name)) : [];
    return listsOf([...this.saved, ...this.unsaved]).get(name) ?? [];
  }

  add(name: string, values: string[]): void {
    if (values.length > 0) this.unsaved.push([name, ...values]);
  }

  clear(name: string): void {
    if (this.list(name).length > 0) this.unsaved.push([name]);
  }

  async save(): Promise<void> {
    if (!this.name || this.unsaved.length === 0) return;
    const path = join(await preparePrivateFolder(this.workspace), this.name);
    mkdirSync(dirname(path), { recursive: true });
    await appendJsonLines(path, this.unsaved, FILE_BYTES, (all) =>
      [...listsOf(all)].map(([name, values]): Change => [name, ...values.slice(-LIST_ITEMS)]),
    );
    if (this.saved?.length === 0) prune(dirname(path));
  }
}

function listsOf(changes: Change[]): Map<string, string[]> {
  const lists = new Map<string, string[]>();
  for (const [name, ...values] of changes.filter((change) => Array.isArray(change))) {
    const list = values.length > 0 ? (lists.get(name) ?? []) : [];
    list.push(...values);
    lists.set(name, list);
  }
  return lists;
}

/** Drops the older half at once, so that few hooks pay for looking at every file. */
function prune(folder: string): void {
  const names = readdirSync(folder);
  if (names.length <= MOST_CONVERSATIONS) return;
  const files = names.map((name) => {
    const path = join(folder, name);
    return { path, changed: statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0 };
  });
  for (const { path } of files.sort((a, b) => b.changed - a.changed).slice(MOST_CONVERSATIONS / 2)) {
    rmSync(path, { force: true });
  }
}
