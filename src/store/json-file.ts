import { readFileSync } from "node:fs";
import { unlessFailing } from "../errors.ts";
import { parseJson } from "../text/json.ts";

/** A small file that engram wrote and can do without: undefined if it is missing or damaged. */
export function readJsonFile<Value>(path: string): Value | undefined {
  return parseJson(unlessFailing(() => readFileSync(path, "utf8")) ?? "") as Value | undefined;
}
