import { readFileSync } from "node:fs";
import { join } from "node:path";
import { readSource } from "../../src/ingest/read-source.ts";
import { fileSource } from "../../src/ingest/source.ts";
import { temporaryFolder } from "../support/folders.ts";

export const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url));

/** Reads `name` from a new folder that also holds `others`. */
export function ingest(name, content = fixture(name), others = {}) {
  const root = temporaryFolder({ [name]: content, ...others });
  return readSource(fileSource(join(root, name), root));
}

export function piped(content, as) {
  const stream = (async function* () {
    yield Buffer.from(content);
  })();
  return readSource({ kind: "stdin", name: "stdin", stream }, as);
}

export const fieldsOf = ({ proposals }) => proposals.map(({ fields }) => fields);
export const titlesOf = (reading) => fieldsOf(reading).map(({ title }) => title);
export const jsonLines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
