import { basename, resolve } from "node:path";
import { EngramError } from "../../errors.ts";
import { ignoredAmong } from "../../git/files.ts";
import type { Told } from "../../ingest/capture/journal.ts";
import { maskedSummary } from "../../ingest/capture/journal.ts";
import { expandArguments } from "../../ingest/expand.ts";
import { type DraftedSource, draftStatements, draftsOf, identityOf } from "../../ingest/intake/draft.ts";
import type { Skipped } from "../../ingest/intake/place.ts";
import { listeningWith } from "../../ingest/listening.ts";
import type { Proposal } from "../../ingest/proposal.ts";
import { type Reading, readSource } from "../../ingest/read-source.ts";
import type { Source } from "../../ingest/source.ts";
import type { RecordingOptions } from "../../models/speech.ts";
import { NotAvailable } from "../../models/speech-problem.ts";
import { redactSecrets } from "../../scan/secrets.ts";
import { pathWithin } from "../../store/project-path.ts";
import type { Workspace } from "../../store/workspace.ts";
import { surroundingsOf } from "./surroundings.ts";

export interface Failed {
  source: string;
  message: string;
  hint?: string;
}

/** Reads and masks every source. One that fails is listed, and does not stop the others. */
export async function readSources(
  workspace: Workspace,
  args: string[],
  as: string | undefined,
  options: RecordingOptions,
) {
  const listening = listeningWith(workspace, options);
  const surroundings = await surroundingsOf(workspace);
  if (workspace.agent) for (const argument of args) refuseOutside(workspace, argument);
  const expansion = await expandArguments(args, surroundings);
  const failure = (source: string, { message, hint }: EngramError): Failed => ({ source, message, hint });
  const failed = expansion.failed.map(({ source, error }) => failure(source, error));
  const skipped: Skipped[] = expansion.skipped;
  const sources: DraftedSource[] = [];
  const conversations: Told[] = [];
  const warnings: string[] = [];
  const ignored = await ignoredSources(workspace, expansion.sources);

  for (const [at, source] of expansion.sources.entries()) {
    workspace.onProgress?.(at, expansion.sources.length, "Reading");
    try {
      const reading = await readSource(source, as, listening);
      const drafted = await draftSource(workspace, source, reading, ignored.has(source.name));
      const { name } = drafted;
      sources.push(drafted);
      if (reading.skipped) skipped.push({ source: name, reason: reading.skipped });
      for (const warning of reading.warnings) warnings.push(`${name}: ${warning}`);
      const key = source.kind === "file" ? basename(source.path) : reading.hash;
      if (reading.summary && !workspace.agent)
        conversations.push({ summary: await maskedSummary(reading.summary), key, sourceRef: name });
    } catch (error) {
      if (!(error instanceof EngramError)) throw error;
      // A folder of documents is still ingested by someone who never set up speech.
      if (error.cause instanceof NotAvailable && source.kind === "file" && source.walked)
        skipped.push({ source: source.name, reason: `${error.cause.message}. ${error.hint?.slice(0, -1)}` });
      else failed.push(failure(source.name, error));
    }
  }
  workspace.onProgress?.(expansion.sources.length, expansion.sources.length, "Reading");
  return { sources, conversations, skipped, failed, warnings };
}

async function draftSource(
  workspace: Workspace,
  source: Source,
  reading: Reading,
  isIgnored: boolean,
): Promise<DraftedSource> {
  const { format = "", hash } = reading;
  const name = await redactSecrets(source.name);
  if (format === "transcript") return draftStatements(name, reading.proposals, hash);
  const isFile = source.kind === "file";
  const hasRoot = Boolean(workspace.project ?? workspace.repository);
  return {
    name,
    identity: identityOf(source.name),
    type: source.kind === "stdin" ? "other" : source.kind,
    format,
    hash,
    home: isFile && source.inside && hasRoot && !isIgnored ? "project" : "personal",
    pooled: source.kind === "stdin",
    drafts: await draftsOf(workspace.agent ? reading.proposals.map(withoutPowers) : reading.proposals),
  };
}

/** A file that an agent wrote must not plant a rule, retire an entry, or pass as another's. */
function withoutPowers(proposal: Proposal): Proposal {
  const { title, body, type, tags, aliases, appliesTo, triggers, related, status, created } = proposal.fields;
  return { ...proposal, fields: { title, body, type, tags, aliases, appliesTo, triggers, related, status, created } };
}

/** A link that leads out is refused later, as it is for everyone. */
function refuseOutside({ project, cwd }: Workspace, argument: string): void {
  const isPath = argument !== "-" && !argument.includes("://");
  if (project && isPath && pathWithin(project.root, resolve(cwd, argument)) !== undefined) return;
  const hint = "Ask the user to run `engram ingest` on it.";
  throw new EngramError("refused", "An agent may ingest only files inside a project that has engram memory.", hint);
}

/** What git ignores, such as CLAUDE.local.md, is private although it lies in the work tree. */
async function ignoredSources({ repository, project }: Workspace, sources: Source[]): Promise<Set<string>> {
  const names = sources.flatMap((source) => (source.kind === "file" && source.inside ? source.name : []));
  return repository ? ignoredAmong((project ?? repository).root, names) : new Set();
}
