import { resolve } from "node:path";

/** The folder of engram's package.json. This code runs from dist/cli/chunks. */
export function packageFolder(): string {
  return resolve(__dirname, "..", "..", "..");
}
