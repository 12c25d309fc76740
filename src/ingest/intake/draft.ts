import { LIMITS, type MemoryScope } from "../../entry/fields.ts";
import type { Entry } from "../../entry/schema.ts";
import { scanText } from "../../scan/scan.ts";
import { textsOf } from "../../store/findings.ts";
import { nameHash } from "../../text/hash.ts";
import { contentHash } from "../../text/sha256.ts";
import { redacted } from "../../write/screening.ts";
import type { Proposal, ProposedFields } from "../proposal.ts";
import { clip } from "../titles.ts";

const HASH_LENGTH = 12;
/** Statements are the same whichever conversation they were made in. */
const CONVERSATIONS = "conversation:";

/** A proposal with its secrets masked. */
export interface Draft extends Proposal {
  /** The hash of what it says, then the first letter of an inactive status. */
  contentHash: string;
  /** The scan rules, other than those for secrets, that it trips. */
  hazards: string[];
}

export interface DraftedSource {
  name: string;
  /** The `source` of its entries' `sourcePart`. */
  identity: string;
  type: NonNullable<Entry["sourceType"]>;
  format: string;
  hash?: string;
  /** Where its entries go unless a scope is named. */
  home: MemoryScope;
  /** Its pieces have no earlier versions, because its name stands for many texts. */
  pooled: boolean;
  drafts: Draft[];
}

export function identityOf(name: string): string {
  return nameHash(name).slice(0, HASH_LENGTH);
}

export async function draftsOf(proposals: Proposal[]): Promise<Draft[]> {
  const drafts: Draft[] = [];
  for (const proposal of proposals) {
    const findings = await scanText(textsOf(proposal.fields).join("\n"));
    const fields = findings.some(({ kind }) => kind === "secret") ? await masked(proposal.fields) : proposal.fields;
    const hazards = new Set(findings.flatMap(({ kind, rule }) => (kind === "secret" ? [] : rule)));
    drafts.push({ ...proposal, fields, contentHash: contentHashOf(fields), hazards: [...hazards] });
  }
  return drafts;
}

/** What the user stated as lasting in the conversation `name`. */
export async function draftStatements(name: string, proposals: Proposal[], hash?: string): Promise<DraftedSource> {
  // Keyed by the masked words, since a weak password could be guessed from a hash.
  const drafts = (await draftsOf(proposals)).map((draft) => ({ ...draft, key: draft.contentHash }));
  const origin = { name, hash, identity: identityOf(CONVERSATIONS), format: "transcript" };
  return { ...origin, type: "conversation", home: "personal", pooled: true, drafts };
}

/** Also taken of a stored entry, to tell whether a person has changed it. */
export function contentHashOf(fields: ProposedFields): string {
  const { title, body, type, tags, aliases, appliesTo, triggers, pinned, importance, guard, anchors, task } = fields;
  const said = [title, body, type, tags, aliases, appliesTo, triggers, pinned, importance, guard, anchors, task];
  const dated = [...said, fields.reviewAfter, fields.expires].map((value) => textsOrNumbers(value));
  const status = fields.status === "active" ? undefined : fields.status;
  return contentHash(JSON.stringify(dated)).slice(0, HASH_LENGTH) + (status?.charAt(0) ?? "");
}

/** The same for a field that is missing and one that is empty. */
function textsOrNumbers(value: unknown): string[] {
  return typeof value === "object" ? textsOf(value) : value ? [String(value)] : [];
}

/** A mask can be longer than its secret. */
async function masked(fields: ProposedFields): Promise<ProposedFields> {
  const clean = await redacted(fields);
  return {
    ...clean,
    title: clean.title.length > LIMITS.titleCharacters ? clip(clean.title, LIMITS.titleCharacters) : clean.title,
  };
}
