import { type Command, Option } from "commander";
import { GUARD_LEVELS, LIMITS, SOURCE_TYPES, STATUSES, TYPES } from "../entry/fields.ts";
import { allowSecretsFlag, choiceFlag, listFlag, numberFlag, writeScopeFlag } from "./flags.ts";

/** The flags that `add` and `edit` share. Each is named after its operation input. */
export function declareFieldFlags(command: Command, scopeFlag = writeScopeFlag()): Command {
  return command
    .option("-t, --title <title>", "the claim, in one line")
    .addOption(choiceFlag("--type <type>", "what kind of entry", TYPES))
    .addOption(listFlag("--tags <a,b>", "subjects, for filters and ranking"))
    .addOption(scopeFlag)
    .option("--stdin", "read the body from standard input")
    .option("--pinned", "always lead the digest with it")
    .addOption(numberFlag("--importance <n>", `a small boost in search and digest, 0 to ${LIMITS.importance}`, 0))
    .option("--author <name>", "who wrote it")
    .addOption(choiceFlag("--status <status>", "archived and superseded entries are left out of results", STATUSES))
    .option("--supersedes <id>", "the entry that this one replaces")
    .option("--review-after <date>", "when to look at it again: 2027-06-01, a timestamp, or 90d")
    .option("--expires <date>", "when it stops being true, written the same way")
    .addOption(choiceFlag("--source-type <type>", "what kind of source it came from", SOURCE_TYPES))
    .option("--source-ref <ref>", "the path, URL, command or conversation")
    .addOption(allowSecretsFlag())
    .option("--guard <command>", "a command that this entry rules out for agents")
    .addOption(choiceFlag("--guard-level <level>", "what the guard does about it; by default block", GUARD_LEVELS))
    .addOption(listFlag("--aliases <a,b>", "other words people use for it"))
    .addOption(listFlag("--related <ids>", "related entries"))
    .addOption(listFlag("--applies-to <globs>", "paths that it is about, from the project root"))
    .addOption(listFlag("--triggers <phrases>", "phrases in a prompt or error that call for it (write a comma as \\,)"))
    .addOption(anchorFlag());
}

/** Given once for each anchor, since a quote can hold commas. */
function anchorFlag(): Option {
  const description = "the code that makes it true: path, path#Symbol or 'path::exact text'; may be repeated";
  const option = new Option("--anchor <spec>", description).argParser((spec, specs: string[] = []) => [...specs, spec]);
  return Object.assign(option, { attributeName: () => "anchors" });
}
