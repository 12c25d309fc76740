import { settingNamed } from "../../store/settings.ts";
import { matchesWord } from "../../text/glob.ts";
import { below, resolvePath } from "../paths.ts";
import { allBut, has, isOneOf, parseArguments, valuesOf } from "../shell/arguments.ts";
import { type FileUse, programName, type Step } from "../shell/step.ts";
import type { Surroundings } from "./rule.ts";

const ENGRAM = "engram engram-memory engram.cjs";
const SWITCHES =
  "-y -h -i --interactive --append --yes --json --force --all --pinned --stdin --dry-run --global --allow-secrets";

const PERSONAL_FILES = [
  "guard.json",
  "trust.json",
  "config.json",
  "receipts.*",
  "projects/*/receipts.*",
  "projects/*/config.json",
];
const TEAM_FILES = ["guard.json", "seals/*"];

export function loosensGuard({ program, args }: Step, { entries }: Surroundings): boolean {
  if (isOneOf("npm pnpm yarn bun", program) && args.includes("engram-memory")) {
    return args.some((word) => isOneOf("uninstall remove rm un", word));
  }
  const throughNode = program === "node" && isOneOf(ENGRAM, programName(args[0] ?? ""));
  if (!throughNode && !isOneOf(ENGRAM, program)) return false;
  const words = args.slice(throughNode ? 1 : 0).filter((word) => !/^--(?:no|clear)-/.test(word));
  const parsed = parseArguments(words, allBut(SWITCHES));
  if (has(parsed, "-h --dry-run --revoke")) return false;
  const [verb, ...operands] = parsed.operands;
  const guards = (given: string): boolean => {
    const part = given.trim().toLowerCase();
    return part !== "" && entries.some(({ id }) => id.startsWith(part) || id.endsWith(part));
  };
  if (valuesOf(parsed, "--supersedes").some(guards)) return true;
  // `search` takes flags as words to look for.
  if (has(parsed, "--allow-secrets")) return verb !== "search";
  if (verb === "guard") return isOneOf("toggle level allow defaults config reset", operands[0]);
  if (verb === "config")
    return (
      isOneOf("set unset", operands[0]) &&
      isOneOf("profile secretScan personalSecretScan", settingNamed(operands[1] ?? ""))
    );
  if (verb === "edit") return guards(operands[0] ?? "");
  return isOneOf("remove rm move", verb) ? operands.some(guards) : isOneOf("trust uninstall", verb);
}

export function changesGuardFile({ path, access }: FileUse, { site, entries, text }: Surroundings): boolean {
  if (access === "read") return false;
  const touches = (folder: string, file: string): boolean => {
    const used = below(folder, path)?.split("/").filter(Boolean);
    const kept = file.split("/");
    // Removing a folder takes the files in it along.
    if (!used || used.length > kept.length || (access === "write" && used.length < kept.length)) return false;
    return used.every((name, at) => matchesWord(name, kept[at] as string) || matchesWord(kept[at] as string, name));
  };
  // Any .engram folder counts: a linked worktree and a nested project have theirs elsewhere.
  const store = /^.*\/\.engram(?=\/|$)/i.exec(path)?.[0];
  const inProject = store !== undefined && below(store, site.engramHome) === undefined;
  if (!inProject && below(site.engramHome, path) === undefined) return false;
  const scratch = inProject && below(site.workTree, store) === undefined && below(site.temp, store) !== undefined;
  // Without config.json the folder is no project, and none of its rules apply.
  const teamFiles = access === "write" ? TEAM_FILES : [...TEAM_FILES, "config.json"];
  return (
    PERSONAL_FILES.some((file) => touches(site.engramHome, file)) ||
    (inProject && !scratch && teamFiles.some((file) => touches(store, file))) ||
    entries.some((entry) => {
      const folder = inProject ? store : site.engramHome;
      const file = below(folder, resolvePath("/", entry.path));
      if (file !== undefined && touches(folder, file)) return true;
      // A successor in the other store counts too, as `move` would bring it over.
      return below(`${folder}/engrams`, path) !== undefined && !scratch && supersedes(text, entry.id);
    })
  );
}

/** An edit may replace only the value of a `supersedes` line that is already there. */
function supersedes(text: string, id: string): boolean {
  const named = text.matchAll(/(?:supersedes["']?[ \t]*:|^(?=["']?[\w-]+["']?$))[\s"'\\]*([\w-]+)/gi);
  return [...named].some(([, each]) => each?.toLowerCase() === id);
}
