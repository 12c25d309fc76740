import type { Answer, ToolCall } from "../../context/events.ts";
import { inert } from "../../context/frame.ts";
import { decide, type Objection, severest } from "../../guard/decide.ts";
import type { Call } from "../../guard/judge.ts";
import { enclosingProjects, fileSources, fromEnclosing, placeOf, withEntries } from "../../guard/sources.ts";
import type { ReceiptEvent } from "../../provenance/receipt.ts";
import { readPersonalSettings } from "../../store/personal-settings.ts";
import type { ProfileName } from "../../store/profiles.ts";
import { realPath } from "../../store/real-path.ts";
import { record } from "./receipts.ts";
import { profileOf, type Turn } from "./turn.ts";

/** Past this, reading only the files that hold a rule is quicker than indexing. */
const MOST_FILES_TO_INDEX = 200;

export async function handle(turn: Turn<"before-tool">): Promise<Answer> {
  const objections = [await judgeAndRecord(turn)];
  for (const workspace of await enclosingProjects(turn.workspace)) {
    const settings = () => readPersonalSettings(workspace);
    // `indexLater` would index the nearest project, which does this one no good.
    const objection = await judgeAndRecord({ ...turn, workspace, settings, indexLater() {} });
    objections.push(objection && fromEnclosing(objection, workspace));
  }
  const found = severest(objections);
  if (!found || found.action === "log") return {};
  const reason = inert(`engram guard [${found.rule}]: ${found.reason}`);
  return { verdict: { action: found.action, reason } };
}

async function judgeAndRecord(turn: Turn<"before-tool">): Promise<Objection | undefined> {
  const { name, guard, audit } = await profileOf(turn);
  const found = guard === "off" ? undefined : await objectionTo(turn, name);
  await leaveRecord(turn, found, audit).catch(() => undefined);
  return found;
}

async function objectionTo(turn: Turn<"before-tool">, profile: ProfileName): Promise<Objection | undefined> {
  const { workspace, event, projectOnly } = turn;
  const calls = callsOf(event.tool);
  if (calls.length === 0) return undefined;
  const place = { ...placeOf(workspace), cwd: realPath(event.tool.shell?.cwd ?? event.cwd) };
  const files = { ...(await fileSources(workspace)), profile, shared: projectOnly };
  const early = await decide(calls, files, place);
  // No entry can outrank a block, and none has a say in what is read.
  if (early?.action === "block" || (!event.tool.shell && event.tool.writes.length === 0)) return early;

  const onProgress = (done: number, total: number): void => {
    if (done === total || total <= MOST_FILES_TO_INDEX) return;
    turn.indexLater();
    throw new Error("Too much to index before a tool call.");
  };
  const all = await withEntries({ ...workspace, onProgress }, files);
  return all.entries?.length ? decide(calls, all, place) : early;
}

function callsOf({ shell, reads, writes }: ToolCall): Call[] {
  const paths = [
    ...reads.map((path) => ({ path, access: "read" as const })),
    ...writes.map(({ path, action, text }) => ({
      path,
      text,
      access: action === "delete" ? ("remove" as const) : ("write" as const),
    })),
  ];
  return [
    ...(shell ? [{ kind: "command", command: shell.command, shell: shell.kind } as const] : []),
    ...paths.flatMap((use) =>
      [...new Set([use.path, realPath(use.path)])].map((path): Call => ({ kind: "path", ...use, path })),
    ),
  ];
}

async function leaveRecord(turn: Turn<"before-tool">, found: Objection | undefined, audit: boolean): Promise<void> {
  const { tool } = turn.event;
  const events: ReceiptEvent[] = [];
  if (audit) {
    const { contentHash } = await import("../../text/sha256.ts");
    events.push({ kind: "tool", tool: tool.name, inputHash: contentHash(JSON.stringify(tool)) });
  }
  if (found)
    events.push({ kind: "guard", rule: found.rule, action: found.action, tool: tool.name, subject: found.subject });
  if (events.length > 0) await record(turn, events);
}
