type Shell = "bash" | "powershell";

/** What a tool call does, whatever the host names it. Paths are absolute. A tool that engram does not know does nothing. */
export interface ToolCall {
  name: string;
  shell?: { command: string; kind: Shell; cwd: string };
  reads: string[];
  writes: FileWrite[];
}

export interface FileWrite {
  path: string;
  action: "create" | "edit" | "delete";
  /** The whole file for `create`; only the new passages for `edit`. */
  text?: string;
}

export interface ToolOutcome {
  /** Set when the host says that the call failed. */
  error?: string;
  /** What a command printed, from a host that does not say whether it failed. */
  output?: string;
}

/** What a host tells of the conversation, besides its transcript. */
export interface Spoken {
  /** The agent's last words. */
  reply?: string;
  /** From a host with no transcript file. Called only when capture is on. */
  messages?(): Promise<unknown[] | undefined>;
}

export type Moment =
  | { kind: "start"; resumed: boolean }
  | { kind: "compaction" }
  | { kind: "subagent-start" }
  | { kind: "prompt"; prompt: string }
  | { kind: "before-tool"; tool: ToolCall }
  | ({ kind: "after-tool"; tool: ToolCall } & ToolOutcome)
  | ({ kind: "stop"; repeat: boolean } & Spoken)
  | { kind: "end" };

export type HostEvent = Moment & {
  /** The host's own name for the event. */
  name: string;
  conversationId: string | undefined;
  agentId: string | undefined;
  cwd: string;
  transcriptPath: string | undefined;
  /** False where the host would drop context, so that an entry is not counted as delivered. */
  takesContext: boolean;
};

export interface Verdict {
  action: "warn" | "ask" | "block";
  reason: string;
}

/** A part that does not fit the event is left out of the host's output. */
export interface Answer {
  context?: string;
  /** `ask` and `block` act before a tool. At any other moment every verdict is a warning. */
  verdict?: Verdict;
  /** At stop: what the agent must do in one more turn. */
  anotherTurn?: string;
}
