import { join } from "node:path";
import type { Catalog } from "../catalog/catalog.ts";
import { appendJsonLines, readJsonLines } from "../store/json-lines.ts";
import { preparePrivateFolder, privateFolder } from "../store/private-folder.ts";
import type { Workspace } from "../store/workspace.ts";
import { contentHash } from "../text/sha256.ts";
import type { StepName } from "./step-names.ts";

const FILE = "dismissed.jsonl";
const FILE_BYTES = 4 * 1024 * 1024;

export interface Dismissal {
  subject: string;
  /** A hash of the titles and bodies. When they change, the question is asked again. */
  text: string;
}

/** The questions that this user has waved away. They stay out of git, where they would be a file that all write to. */
export class Dismissals {
  private readonly texts: Map<string, string>;

  constructor(workspace: Workspace) {
    const records = readJsonLines<Dismissal>(join(privateFolder(workspace), FILE));
    this.texts = new Map(records.map(({ subject, text }) => [subject, text]));
  }

  has(catalog: Catalog, step: StepName, rows: number[]): boolean {
    const text = this.texts.get(subjectOf(catalog, step, rows));
    return text !== undefined && text === dismissalOf(catalog, step, rows).text;
  }
}

export function dismissalOf(catalog: Catalog, step: StepName, rows: number[]): Dismissal {
  const texts = rows.map((row) => contentHash(`${catalog.summary(row).title}\n${catalog.body(row)}`)).sort();
  return { subject: subjectOf(catalog, step, rows), text: contentHash(texts.join()).slice(0, 16) };
}

export async function saveDismissals(workspace: Workspace, dismissals: Dismissal[]): Promise<void> {
  if (dismissals.length > 0)
    await appendJsonLines(join(await preparePrivateFolder(workspace), FILE), dismissals, FILE_BYTES);
}

function subjectOf(catalog: Catalog, step: StepName, rows: number[]): string {
  return [step, ...rows.map((row) => catalog.ids()[row]).sort()].join(":");
}
