export interface Profile {
  description: string;
  /** Whether hooks deliver the digest and recall. */
  context: boolean;
  /** `essential` is the team's rules, the user's own, and the built-in ones that are never routine. */
  guard: "off" | "essential" | "warn" | "all";
  writeValidation: "off" | "warn" | "on";
  stopGate: "off" | "warn" | "on" | "strict";
  /** Whether every tool call leaves a receipt. */
  audit: boolean;
}

// biome-ignore format: a table
export const PROFILES = {
  balanced: { context: true, guard: "essential", writeValidation: "on", stopGate: "on", audit: false,
    description: "Memory, the team's rules, and the four rules that are never routine." },
  "context-only": { context: true, guard: "off", writeValidation: "off", stopGate: "off", audit: false,
    description: "Memory, and no checks." },
  "minimal-stop": { context: false, guard: "off", writeValidation: "off", stopGate: "on", audit: false,
    description: "Only the stop gate." },
  "guard-rail": { context: false, guard: "all", writeValidation: "off", stopGate: "on", audit: false,
    description: "Every guard rule and the stop gate, without memory." },
  autonomous: { context: true, guard: "warn", writeValidation: "warn", stopGate: "warn", audit: false,
    description: "Memory and every check, but only as warnings." },
  "hardened-exec": { context: true, guard: "all", writeValidation: "on", stopGate: "strict", audit: false,
    description: "Memory, every guard rule and the strict stop gate." },
  "full-audit": { context: true, guard: "all", writeValidation: "on", stopGate: "strict", audit: true,
    description: "As hardened-exec, with a receipt for every tool call." },
} as const satisfies Record<string, Profile>;

export type ProfileName = keyof typeof PROFILES;

export const PROFILE_NAMES = Object.keys(PROFILES) as ProfileName[];
