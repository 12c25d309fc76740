import { symlinkSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseGuardFile, readGuardFile } from "../../src/guard/config-file.ts";
import { buildPolicy } from "../../src/guard/policy.ts";
import { temporaryFolder } from "../support/folders.ts";

const CLEAN = '{\n  "rules": { "npm-publish": { "level": "warn", "enabled": true } }\n}\n';
const read = (content, owner = "personal") => readGuardFile(temporaryFolder({ "guard.json": content }), owner);

test("a missing or empty file has no settings and no problems", () => {
  for (const file of [readGuardFile(temporaryFolder(), "team"), read("")]) {
    expect([file.config.rules.size, file.problems, file.broken]).toEqual([0, [], false]);
  }
});

test.each([
  ["a BOM and CRLF", `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`],
  ["UTF-16", Buffer.from(`\ufeff${CLEAN}`, "utf16le")],
  ["capitals", CLEAN.replace("true", '"true"').toUpperCase()],
  ["comments and a trailing comma", `// mine\n${CLEAN.replace("} }", "}, }")}`],
])("%s reads as the clean file", (_, content) => {
  const { config, problems } = read(content);
  expect([[...config.rules], problems]).toEqual([[["npm-publish", { level: "warn", enabled: true }]], []]);
});

test.each([
  ['{\n"rules": {"npm-publish": {"enabled": false}}\n"allow": []}', /guard\.json:3: invalid JSON/],
  [Buffer.from([0x7b, 0xff, 0x7d]), /not valid UTF-8/],
  ["[".repeat(200_000), /nested too deeply/],
  [" ".repeat(2 ** 20 + 1), /larger than 1 MiB/],
])("broken file %# leaves every built-in rule in force", (content, message) => {
  const { config, problems, broken } = read(content);
  expect([broken, problems]).toEqual([true, [expect.stringMatching(message)]]);
  expect(buildPolicy({ personal: config }).rules).toHaveLength(20);
});

test("a bad setting is reported, and the others are kept", () => {
  const rules = { "npm-publish": { level: "never" }, mine: { command: "make x" }, re: { pattern: "a+", reason: "x" } };
  const { config, problems } = parseGuardFile(JSON.stringify({ rules }), "personal");
  expect(config.rules.get("mine")).toEqual({ command: "make x" });
  expect(problems).toEqual([
    "guard.json: rules.npm-publish.level must be one of log, warn, ask, block.",
    expect.stringContaining('rules.re has "pattern"'),
    "guard.json: rules.re needs a command or a path.",
  ]);
});

test("a team's attempts to loosen are reported and dropped", () => {
  const rules = { "guard-self": { enabled: false }, "fork-bomb": { command: "x" }, typo: { level: "ask" } };
  const { config, problems } = read(JSON.stringify({ rules, allow: ["x"], defaultLevel: "log" }), "team");
  expect(config).toEqual({ rules: new Map(), allow: [], repositories: new Map() });
  expect(problems).toHaveLength(5);
});

test.skipIf(process.platform === "win32")("only the personal file may be a link", () => {
  const folder = temporaryFolder({ "real.json": CLEAN });
  symlinkSync("real.json", join(folder, "guard.json"));
  expect(readGuardFile(folder, "personal").config.rules.size).toBe(1);
  expect(readGuardFile(folder, "team").problems).toEqual([expect.stringContaining("link")]);
});

test("no JSON in a team's file removes a built-in rule", () => {
  const key = fc.constantFrom(
    "rules",
    "allow",
    "level",
    "enabled",
    "command",
    "path",
    "guard-self",
    "toString",
    "__proto__",
  );
  const nest = (inner) => fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.dictionary(key, inner));
  const property = fc.property(nest(nest(nest(nest(fc.jsonValue())))), (json) => {
    const team = parseGuardFile(JSON.stringify(json), "team").config;
    return buildPolicy({ team }).rules.filter(({ source }) => source === "built-in").length === 20;
  });
  fc.assert(property, { numRuns: 500 });
});
