import * as z from "zod/mini";
import type { Answer, Moment, Spoken, ToolCall, ToolOutcome } from "../../context/events.ts";
import { EngramError } from "../../errors.ts";
import { answerEvent } from "../../operations/hook/answer.ts";
import { finishIndex } from "../../operations/hook/finish-index.ts";
import { openWorkspaceFor } from "../../operations/hook/open.ts";
import { TOOLS } from "../../operations/tools/table.ts";
import { describeFailure, type Tool, type ToolResult } from "../../operations/tools/tool.ts";
import { recordFailure } from "../../store/hook-failures.ts";
import { openWorkspace, personalFolder } from "../../store/workspace.ts";
import { fieldsOf } from "../../text/json.ts";
import { type ToolHost, toToolCall } from "../tool-calls.ts";

/** Which conversation a call belongs to. */
export interface Seat {
  cwd: string;
  id: string | undefined;
  transcriptPath?: string;
}

const ANSWER_WITHIN_MS = 1800;
const MOST_DIGESTS = 100;

/** What the in-process plugins share: it turns their calls into the same events and tools that other hosts get. */
export class Bridge {
  readonly tools: Tool[];
  private readonly host: ToolHost;
  private readonly projectOnly: boolean;
  private readonly digests = new Map<string, string>();
  private readonly continued = new Set<string | undefined>();

  constructor(host: ToolHost, { projectOnly = false } = {}) {
    this.host = host;
    this.projectOnly = projectOnly;
    this.tools = projectOnly ? TOOLS.map(keptToProject) : TOOLS;
  }

  /** For the system prompt. It stays the same, for the model's prompt cache, until an entry is written. */
  async digest(seat: Seat): Promise<string> {
    const key = `${seat.cwd}\0${seat.id}`;
    const known = this.digests.get(key);
    if (known !== undefined) return known;
    const { context = "", complete } = await this.answer(seat, { kind: "start", resumed: true });
    if (this.digests.size >= MOST_DIGESTS) this.digests.clear();
    if (complete) this.digests.set(key, context);
    return context;
  }

  async prompt(seat: Seat, prompt: string): Promise<{ digest: string; recalled: string | undefined }> {
    // First, or a digest that was owed would come with the prompt as well.
    const digest = await this.digest(seat);
    return { digest, recalled: (await this.answer(seat, { kind: "prompt", prompt })).context };
  }

  async compacted(seat: Seat): Promise<void> {
    await this.answer(seat, { kind: "compaction" }, false);
    this.digests.delete(`${seat.cwd}\0${seat.id}`);
  }

  async beforeTool(seat: Seat, name: string, input: unknown): Promise<Answer["verdict"]> {
    const tool = toToolCall(this.host, name, input, seat.cwd);
    return (await this.answer(seat, { kind: "before-tool", tool }, false)).verdict;
  }

  /** Gives the text to add to the tool's result. */
  async afterTool(seat: Seat, name: string, input: unknown, outcome: ToolOutcome, takesContext = true) {
    const tool = toToolCall(this.host, name, input, seat.cwd);
    if (mayWriteEntries(tool)) this.digests.clear();
    const { verdict, context } = await this.answer(seat, { kind: "after-tool", tool, ...outcome }, takesContext);
    return [verdict?.reason, context].filter(Boolean).join("\n\n");
  }

  /** Gives what the agent must do in one more turn, if anything. */
  async stop(seat: Seat, spoken: Spoken = {}): Promise<string | undefined> {
    const { anotherTurn } = await this.answer(
      seat,
      { ...spoken, kind: "stop", repeat: this.continued.delete(seat.id) },
      false,
    );
    if (anotherTurn) this.continued.add(seat.id);
    return anotherTurn;
  }

  async end(seat: Seat): Promise<void> {
    await this.answer(seat, { kind: "end" }, false);
  }

  /** Throws an error whose message is for the model, which is how all three hosts take a failure. */
  async run(tool: Tool, { cwd, id }: Seat, input: unknown): Promise<ToolResult> {
    try {
      return await tool.run(
        { ...(await openWorkspace({ cwd })), caller: { host: this.host, conversation: id } },
        input,
      );
    } catch (cause) {
      throw new Error(describeFailure(cause), { cause });
    } finally {
      if (tool.effect !== "reads") this.digests.clear();
    }
  }

  private async answer({ cwd, id, transcriptPath }: Seat, moment: Moment, takesContext = true) {
    const { host, projectOnly } = this;
    const event = { ...moment, name: moment.kind, conversationId: id, agentId: undefined, cwd, transcriptPath };
    // The host's process lives on, so it finishes the index itself, between its own tasks.
    const indexLater: typeof finishIndex = async (workspace) => void finishIndex(workspace).catch(() => undefined);
    try {
      const options = { host, projectOnly, indexLater, withinMs: ANSWER_WITHIN_MS };
      return await answerEvent(await openWorkspaceFor(moment, cwd), { ...event, takesContext }, options);
    } catch (error) {
      await recordFailure(personalFolder(), `${host} ${moment.kind}`, cwd, error);
      return { complete: false };
    }
  }
}

function mayWriteEntries({ shell, writes }: ToolCall): boolean {
  return Boolean(shell?.command.includes("engram")) || writes.some(({ path }) => path.includes(".engram"));
}

function keptToProject(tool: Tool): Tool {
  const { scope, ...shape } = tool.input.shape;
  return {
    ...tool,
    input: z.strictObject(shape),
    async run(workspace, input) {
      // What was meant to be personal must not be committed instead.
      if (tool.effect !== "reads" && (fieldsOf(input).scope ?? "project") !== "project")
        throw new EngramError("refused", "Other people read this chat, so it has only project memory.");
      return tool.run({ ...workspace, projectOnly: true }, scope ? { ...fieldsOf(input), scope: "project" } : input);
    },
  };
}
