import { join } from "node:path";
import { EngramError } from "../errors.ts";
import { findRepository } from "../git/repository.ts";
import { splice } from "../text/lines.ts";
import { appendBlock, findBlock, withLineEnds } from "./blocks.ts";
import type { Document } from "./document.ts";
import { preCommitHook } from "./git-hook.ts";
import { markedDocument } from "./marked-document.ts";

const MARKERS = ["# engram:begin", "# engram:end"] as const;
const SHEBANG = "#!/bin/sh\n";

const ATTRIBUTES = ["[mM][dD]", "markdown"].map((ending) => `**/.engram/engrams/**/*.${ending} merge=engram`);

// The merge by line is always git's own, so it still happens when engram is missing or fails.
const DRIVER = [
  '[merge "engram"]',
  "\tname = engram entries, field by field",
  '\tdriver = "command -v engram >/dev/null && engram git align-merge %O %A %B; git merge-file --marker-size=%L -L ours -L base -L theirs %A %O %B || exit 1"',
];

/** From its header to its last key. Markers would not last here: git deletes a comment with the section above it. */
const DRIVER_SECTION = /^[ \t]*\[merge "engram"\].*(?:(?:\r?\n[ \t]*(?:[#;].*)?)*\r?\n[ \t]*[A-Za-z].*)*/m;

// Asking for help tells a working engram from none, from one that lacks its Node, and from another tool of that name.
const CHECK = [
  "if ! git diff --cached --quiet -- '*.engram/engrams/*' && engram git --help 2>/dev/null | grep -q align-merge; then",
  "  engram git pre-commit || exit 1",
  "fi",
];

/** Git takes no driver from a clone's files, so the attributes that name it stay in the git folder too. */
export function gitDocuments(root: string): Document[] {
  const repository = findRepository(root);
  if (!repository) return [];
  const { commonDir } = repository;
  const hook = preCommitHook(repository);
  return [
    driverDocument(join(commonDir, "config")),
    blockDocument(join(commonDir, "info", "attributes"), "merge attribute", ATTRIBUTES),
    ...("obstacle" in hook ? [] : [hookDocument(hook.path, hook.inGitFolder)]),
  ];
}

export function gitSteps(root: string): (string | false)[] {
  const repository = findRepository(root);
  if (!repository) throw new EngramError("not_found", `${root} is not in a git repository.`, "Run `git init` first.");
  const hook = preCommitHook(repository);
  return [
    "obstacle" in hook &&
      `The pre-commit check was not added, as ${hook.obstacle}. Make your hook run: engram git pre-commit`,
    "Git keeps this for each clone: run `engram install git` in the others too.",
  ];
}

function driverDocument(path: string): Document {
  const find = (text: string): [number, number] | undefined => {
    const section = DRIVER_SECTION.exec(text);
    return section ? [section.index, section.index + section[0].length] : undefined;
  };
  const block = (text: string): string => withLineEnds(DRIVER.join("\n"), text);
  return { ...markedDocument(path, "merge driver", { find, kind: "git set-up", block }), inGitFolder: true };
}

function blockDocument(path: string, holds: string, lines: string[], insert = appendBlock): Document {
  const block = (): string => [MARKERS[0], ...lines, MARKERS[1]].join("\n");
  const find = (text: string) => findBlock(text, ...MARKERS);
  return { ...markedDocument(path, holds, { find, kind: "git set-up", block, insert }), inGitFolder: true };
}

function hookDocument(path: string, inGitFolder: boolean): Document {
  return {
    ...blockDocument(path, "pre-commit check", CHECK, afterShebang),
    inGitFolder,
    executable: true,
    remove(text) {
      const range = findBlock(text, ...MARKERS);
      if (!range) return text;
      const rest = text.slice(0, range[0]) + text.slice(range[1]).replace(/^\r?\n/, "");
      return rest === SHEBANG ? "" : rest;
    },
  };
}

/** The check goes first, as the rest of a hook may end in `exec` or `exit`. */
function afterShebang(text: string, block: string): string {
  const script = text || SHEBANG;
  const [shebang = ""] = /^#!.*\r?\n?/.exec(script) ?? [];
  const lead = shebang === "" || shebang.endsWith("\n") ? "" : "\n";
  return splice(script, shebang.length, shebang.length, `${lead}${block}\n`);
}
