import { expect } from "vitest";
import { EngramError } from "../../src/errors.ts";
import * as operations from "../../src/operations/index.ts";
import { entryFiles, newProject } from "./engram.ts";

export const NOW = "2027-01-01T00:00:00.000Z";

/** The operations as methods, each run in this process on a workspace opened afresh, as a command's is. */
export function operationsOn(project, options = {}) {
  const workspace = () => project.workspace({ now: () => Date.parse(NOW), ...options });
  return Object.fromEntries(
    Object.entries(operations).map(([name, run]) => [name, async (input = {}) => run(await workspace(), input)]),
  );
}

/** A project that holds `entries`, with ids from 0001, and its operations. */
export function memoryWith(entries = [], options = {}) {
  const project = newProject(options);
  project.write(entryFiles(entries));
  return { project, memory: operationsOn(project) };
}

export const idsOf = ({ results }) => results.map(({ id }) => id);

/** The message and hint of the expected failure that `promise` ends in. */
export async function refusal(promise, code = "refused") {
  const error = await promise.catch((thrown) => thrown);
  expect(error).toBeInstanceOf(EngramError);
  expect(error.code, error.message).toBe(code);
  return `${error.message}\n${error.hint ?? ""}`;
}

export const dayOf = (day) => new Date(Date.UTC(2026, 0, day)).toISOString();
