import type { CommandRow } from "./command.ts";
import { declareCommand } from "./program.ts";

export const SHELLS = ["bash", "zsh", "fish"] as const;

/** Each script asks engram itself, so it never falls behind the command table. With no answer, it completes files. */
export const SCRIPTS: Record<(typeof SHELLS)[number], string> = {
  bash: `_engram() {
  local IFS=$'\\n'
  COMPREPLY=($(engram completion --words -- "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null | cut -f1))
}
complete -o default -F _engram engram
`,
  zsh: `#compdef engram
_engram() {
  local -a found
  found=(\${(f)"$(engram completion --words -- "\${(@)words[2,CURRENT]}" 2>/dev/null | tr '\\t' ':')"})
  if (( $#found )); then _describe engram found; else _files; fi
}
if [[ $funcstack[1] == _engram ]]; then _engram; else compdef _engram engram; fi
`,
  fish: `function __engram_words
    set -l current (commandline -ct)
    engram completion --words -- (commandline -opc)[2..] "$current" 2>/dev/null
end
complete -c engram -f -n 'count (__engram_words) >/dev/null' -a '(__engram_words)'
`,
};

export type Completion = [word: string, description: string];

/** What could stand in place of the last of `words`, which are those after `engram`. */
export async function completions(rows: CommandRow[], words: string[]): Promise<Completion[]> {
  const candidates = await candidatesFor(rows, words);
  return candidates.filter(([word]) => word.startsWith(words.at(-1) ?? ""));
}

async function candidatesFor(rows: CommandRow[], [word, ...rest]: string[]): Promise<Completion[]> {
  if (word === "-C") return rest.length > 1 ? candidatesFor(rows, rest.slice(1)) : [];
  if (rest.length === 0) return rows.map(({ name, summary }) => [name, summary]);
  const row = rows.find(({ name, alias }) => word === name || word === alias);
  if (!row) return [];
  const { command } = await row.load();
  if ("subcommands" in command) return candidatesFor(command.subcommands, rest);

  const { options, registeredArguments } = declareCommand(row.name, row.summary, command);
  const [previous, current = ""] = [rest.at(-2), rest.at(-1)];
  const awaiting = options.find(
    ({ long, short, required }) => required && previous && (previous === long || previous === short),
  );
  if (!awaiting && current.startsWith("-"))
    return options.map(({ long, short = "", description }) => [long ?? short, description]);
  const [first] = registeredArguments;
  const choices = awaiting ? awaiting.argChoices : (rest.length === 1 || first?.variadic) && first?.argChoices;
  return (choices || []).map((choice) => [choice, ""]);
}
