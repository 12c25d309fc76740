import { trimBody } from "../entry/body.ts";
import { normaliseTags } from "../entry/field-readers.ts";
import { LIMITS } from "../entry/fields.ts";
import { definedIn } from "../entry/present.ts";
import { nameHash } from "../text/hash.ts";
import { normaliseList } from "../text/lists.ts";
import { oneLine } from "../text/printable.ts";
import { withoutOwnText } from "./own-text.ts";
import { type Findings, type Proposal, type ProposedFields, withDistinctKeys } from "./proposal.ts";
import { tooLarge } from "./refusals.ts";
import { clip, leadOf } from "./titles.ts";

const LISTS = ["tags", "aliases", "appliesTo", "related", "triggers"] as const;
/** Leaves room for the fields that are added when a proposal is written. */
const FIELD_BYTES = LIMITS.frontmatterBytes - 4096;

/** Brings a reader's proposals within the limits of an entry, and gives them their final keys. */
export function finished(name: string, findings: Findings): Findings & { warnings: string[] } {
  const warnings = [...(findings.warnings ?? [])];
  const proposals = withDistinctKeys(findings.proposals).map(
    // Keys are made of the source's words, which may be long or secret.
    (proposal): Proposal => ({
      ...proposal,
      key: nameHash(proposal.key),
      fields: withinLimits(name, proposal.fields, warnings),
      links: proposal.links.map((link) => (link.key === undefined ? link : { ...link, key: nameHash(link.key) })),
    }),
  );
  const skipped = proposals.length > 0 ? undefined : (findings.skipped ?? "it holds no text to remember");
  return { ...findings, proposals, skipped, warnings };
}

function withinLimits(name: string, given: ProposedFields, warnings: string[]): ProposedFields {
  let body = trimBody(cleaned(given.body));
  let title = oneLine(cleaned(given.title)) || leadOf(body) || name;
  if (title.length > LIMITS.titleCharacters) {
    body = trimBody(`${title}\n\n${body}`);
    title = clip(title, LIMITS.titleCharacters);
  }
  const fields = { ...given, title, tags: normaliseTags(given.tags) };
  for (const list of LISTS) {
    const items = normaliseList(fields[list] ?? []);
    if (items.length > LIMITS.listItems)
      warnings.push(`"${title}" keeps the first ${LIMITS.listItems} of its ${list}.`);
    if (items.length > 0 || list === "tags") fields[list] = items.slice(0, LIMITS.listItems);
    else delete fields[list];
  }
  const fieldBytes = Buffer.byteLength(JSON.stringify({ ...fields, body: "" }));
  if (fieldBytes > FIELD_BYTES || fieldBytes + Buffer.byteLength(body) > LIMITS.entryBytes - 4096) {
    throw tooLarge(name, `"${title}" is larger than an entry may be`);
  }
  return definedIn({ ...fields, body });
}

/** JSON can spell half a character, which no file can hold. */
function cleaned(text: string): string {
  return withoutOwnText(text).replace(/[\ud800-\udfff]/gu, "\ufffd");
}
