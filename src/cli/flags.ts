import { Argument, InvalidArgumentError, Option } from "commander";
import { ALL_SCOPES, SCOPES, TYPES } from "../entry/fields.ts";
import { splitCommas } from "../text/lists.ts";

/** A flag that takes one of `choices`, in any letter case. */
export function choiceFlag(flags: string, description: string, choices: readonly string[]): Option {
  const option = new Option(flags, description).choices(choices);
  const parse = option.parseArg;
  return option.argParser((value, previous) => parse?.(value.toLowerCase(), previous));
}

export function numberFlag(flags: string, description: string, least: number): Option {
  return new Option(flags, description).argParser((value) => {
    if (/^\d+$/.test(value) && Number.isSafeInteger(Number(value)) && Number(value) >= least) return Number(value);
    throw new InvalidArgumentError(`It must be a whole number, ${least} or more.`);
  });
}

/** A flag that takes items split by commas, and may be repeated. */
export function listFlag(flags: string, description: string, choices?: readonly string[]): Option {
  return new Option(flags, description).argParser((value, previous: string[] = []) => {
    const items = splitCommas(value);
    if (choices && !items.every((item) => choices.includes(item)))
      throw new InvalidArgumentError(`Allowed choices are ${choices.join(", ")}.`);
    return [...previous, ...items];
  });
}

export const readScopeFlag = (): Option =>
  choiceFlag("-s, --scope <scope>", "which memory; by default the project's, or personal outside a project", [
    ...SCOPES,
    "all",
  ]);

export const writeScopeFlag = (): Option =>
  choiceFlag(
    "-s, --scope <scope>",
    "which memory; by default the project's, or personal outside any repository",
    SCOPES,
  );

export const lookupScopeFlag = (): Option =>
  choiceFlag(readScopeFlag().flags, readScopeFlag().description, [...ALL_SCOPES, "all"]);

export const changeScopeFlag = (): Option =>
  choiceFlag(writeScopeFlag().flags, writeScopeFlag().description, ALL_SCOPES);

export const idArgument = (): Argument => new Argument("<id>", "an id, or its unique start or end");
export const typeFilterFlag = (): Option => choiceFlag("--type <type>", "only entries of this type", TYPES);
export const tagFilterFlag = (): Option => listFlag("--tag <tags>", "only entries with all of these tags");
export const allFlag = (): Option => new Option("--all", "include superseded, archived and expired entries");
export const allowSecretsFlag = (): Option =>
  new Option("--allow-secrets", "write despite scan findings, and record the secrets as accepted");
export const asOfFlag = (): Option => new Option("--as-of <date|ref>", "read project memory as git had it then");
export const offsetFlag = (): Option => numberFlag("--offset <n>", "skip this many results", 0);
