import type { Answer, HostEvent, Moment } from "../../context/events.ts";
import type { Conversation } from "../../store/conversation.ts";
import type { Settings } from "../../store/settings.ts";
import type { Usage } from "../../store/usage.ts";
import type { Workspace } from "../../store/workspace.ts";

/** What a handler is given. */
export interface Turn<Kind extends Moment["kind"] = Moment["kind"]> {
  /** An agent's. Reading the catalog through it gives up when the index cannot be ready in time. */
  workspace: Workspace;
  host: string;
  event: HostEvent & { kind: Kind };
  /** Saved after the last handler, where the home can be written. */
  conversation: Conversation;
  /** The host serves shared chats, where personal entries must not appear. */
  projectOnly: boolean;
  /** Personal and per-repository settings. */
  settings(): Promise<Settings>;
  /** Notes entries in the usage log. */
  used(via: Usage["via"], entries: { id: string; scope: string }[]): void;
}

/** The conversation's list of the keys of the bodies that the agent has. */
export const DELIVERED = "delivered";
/** Not empty while the agent is owed a digest that its moment could not bring. */
export const DIGEST_DUE = "digest-due";

export interface Handler {
  name: string;
  moments: Moment["kind"][];
  /** A cheap test that saves loading the handler's code. */
  when?(turn: Turn): boolean;
  load(): Promise<{ handle(turn: Turn): Promise<Answer> }>;
}

/** The scope that hooks deliver from, or undefined when the settings leave none. */
export async function deliveryScope(turn: Turn): Promise<"project" | "personal" | "all" | undefined> {
  const { autoContextScope: scope } = await turn.settings();
  if (!turn.projectOnly && scope !== "project") return scope;
  return turn.workspace.project && scope !== "personal" ? "project" : undefined;
}
