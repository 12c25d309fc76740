import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import * as z from "zod/mini";
import { COMMANDS } from "../src/cli/command-table.ts";
import { fieldsSchema } from "../src/entry/schema.ts";
import { SCHEMA_VERSION } from "../src/operations/operation.ts";
import { configSchema } from "../src/store/config-schema.ts";

async function outputSchemas(rows, prefix = "") {
  const schemas = [];
  for (const { name, load } of rows) {
    const { command } = await load();
    if (command.subcommands) schemas.push(...(await outputSchemas(command.subcommands, `${prefix}${name}-`)));
    else if (command.output) {
      const schema = z.object({ schemaVersion: z.literal(SCHEMA_VERSION), ...command.output().shape });
      schemas.push([`${prefix}${name}.output.json`, schema]);
    }
  }
  return schemas;
}

const schemas = [
  ["entry.json", fieldsSchema()],
  ["config.project.json", configSchema("project")],
  ["config.personal.json", configSchema("personal")],
  ...(await outputSchemas(COMMANDS)),
];

// `npm run schemas` rewrites the files. As inputs, objects stay open, so a new field breaks no validator.
test.each(schemas)("schemas/%s is up to date", async (name, schema) => {
  const text = `${JSON.stringify(z.toJSONSchema(schema, { io: "input" }), null, 2)}\n`;
  await expect(text).toMatchFileSnapshot(`../schemas/${name}`);
});

test("schemas/ holds nothing else", () => {
  const expected = schemas.map(([name]) => name);
  expect(readdirSync(new URL("../schemas", import.meta.url)).filter((name) => !expected.includes(name))).toEqual([]);
});
