import type { Answer, HostEvent, Moment } from "../../context/events.ts";
import type { Conversation } from "../../store/conversation.ts";
import { PROFILES, type Profile, type ProfileName } from "../../store/profiles.ts";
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
  /** Has the index finished once the host has its answer. */
  indexLater(): void;
  /** Notes entries in the usage log. */
  used(via: Usage["via"], entries: { id: string; scope: string }[]): void;
}

/** The conversation's list of the keys of the bodies that the agent has. */
export const DELIVERED = "delivered";
/** Not empty while the agent is owed a digest that its moment could not bring. */
export const DIGEST_DUE = "digest-due";
/** The conversation's list of the anchors that its edits made stale, each as its entry's id, a space and its key. */
export const MADE_STALE = "made-stale";

export interface Handler {
  name: string;
  moments: Moment["kind"][];
  /** Its answer is waited for even past the deadline, since none would let the tool run. */
  mustFinish?: boolean;
  /** A cheap test that saves loading the handler's code. */
  when?(turn: Turn): boolean;
  load(): Promise<{ handle(turn: Turn): Promise<Answer> }>;
}

/** The scope that hooks deliver from, or undefined when the settings leave none. */
export async function deliveryScope(turn: Turn): Promise<"project" | "personal" | "all" | undefined> {
  const { autoContextScope: scope, profile } = await turn.settings();
  if (!PROFILES[profile].context) return undefined;
  if (!turn.projectOnly && scope !== "project") return scope;
  return turn.workspace.project && scope !== "personal" ? "project" : undefined;
}

/** Settings that cannot be read must not switch a check off, so every rule then applies. */
export async function profileOf(turn: Turn): Promise<Profile & { name: ProfileName }> {
  const name = (await turn.settings().catch(() => undefined))?.profile ?? "hardened-exec";
  return { ...PROFILES[name], name };
}
