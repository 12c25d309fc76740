import type { SetupPlace } from "../../setup/place.ts";
import type { Workspace } from "../../store/workspace.ts";

export interface Finding {
  status: "ok" | "warning" | "error";
  message: string;
  fix?: string;
  /** Of a start hook that was run: the context that it delivered, and how long it took. */
  bytes?: number;
  ms?: number;
}

export type Check = (workspace: Workspace, place: SetupPlace) => Promise<Finding[]>;

export const fine = (message: string): Finding => ({ status: "ok", message });
export const warning = (message: string, fix: string): Finding => ({ status: "warning", message, fix });
export const fault = (message: string, fix: string): Finding => ({ status: "error", message, fix });
