import fc from "fast-check";
import { expect, test } from "vitest";
import { parseGuardFile } from "../../src/guard/config-file.ts";
import { editGuardFile } from "../../src/guard/edit.ts";
import { buildPolicy } from "../../src/guard/policy.ts";

const HERE = { repository: "/work/shop" };
const toggle = { verb: "toggle", rule: "npm-publish" };
const policyOf = (text, rest = {}) => buildPolicy({ personal: parseGuardFile(text, "personal").config, ...rest });
const levelIn = (text, rest) => policyOf(text, rest).rules.find(({ id }) => id === "npm-publish")?.level;

test("toggling twice leaves the rule to the profile again", () => {
  const off = editGuardFile("", toggle);
  const on = editGuardFile(off, toggle);
  expect([levelIn(off), levelIn(on), levelIn(on, { profile: "balanced" })]).toEqual([undefined, "block", undefined]);
});

test("a repository can turn on what is off elsewhere, and be reset alone", () => {
  const text = editGuardFile(editGuardFile("", toggle), toggle, HERE);
  expect([levelIn(text), levelIn(text, HERE)]).toEqual([undefined, "block"]);
  expect(levelIn(editGuardFile(text, { verb: "reset" }, HERE), HERE)).toBe(undefined);
  expect(levelIn(editGuardFile(text, { verb: "reset" }))).toBe("block");
});

test("levels are set, keeping comments, line ends and the spelling of keys", () => {
  const start = '{\r\n  // mine\r\n  "Rules": { "NPM-publish": { "Level": "ask" } }\r\n}\r\n';
  const text = editGuardFile(start, { verb: "level", rule: "npm-publish", level: "log" });
  expect(text).toBe(start.replace("ask", "log"));
  expect(levelIn(editGuardFile("", { verb: "defaults", level: "warn" }))).toBe("warn");
});

test("deny takes a command off every list", () => {
  const allow = { verb: "allow", command: "make x", reason: "routine" };
  const text = editGuardFile(editGuardFile(editGuardFile("", allow), { ...allow, reason: undefined }), allow, HERE);
  expect(JSON.parse(text).allow).toEqual([{ command: "make x", reason: "routine" }]);
  expect(policyOf(editGuardFile(text, { verb: "deny", command: "make x" }), HERE).allowed).toEqual([]);
  expect(policyOf(editGuardFile(text, { verb: "deny", command: "make x" }, HERE), HERE).allowed).toEqual(["make x"]);
});

test("refuses an unknown rule or command, and a file it cannot read", () => {
  expect(() => editGuardFile("", { verb: "toggle", rule: "nope" })).toThrow('There is no guard rule "nope".');
  expect(() => editGuardFile("", { verb: "deny", command: "x" })).toThrow("is on no allow-list");
  expect(() => editGuardFile("", { verb: "allow", command: " " })).toThrow("1 to 1000 characters");
  expect(() => editGuardFile("{", toggle)).toThrow("invalid JSON");
  expect(editGuardFile("{", { verb: "reset" })).toBe("{}\n");
});

test("any run of allow and deny leaves the list that a set would hold", () => {
  const commands = fc.array(fc.constantFrom("a", 'b "c"', "d\\e", "é\nf"), { maxLength: 12 });
  const property = fc.property(fc.constantFrom("", '{"allow":[]}'), commands, (start, flips) => {
    const listed = new Set();
    let text = start;
    for (const command of flips) {
      const verb = listed.delete(command) ? "deny" : listed.add(command) && "allow";
      text = editGuardFile(text, { verb, command });
    }
    expect(policyOf(text).allowed).toEqual([...listed]);
  });
  fc.assert(property);
});

test("deny works on a list written on one line", () => {
  for (const [command, left] of [
    ["a", "b"],
    ["b", "a"],
  ]) {
    expect(policyOf(editGuardFile('{"allow":["a","b"]}', { verb: "deny", command })).allowed).toEqual([left]);
  }
});

test.each(["a", "b", "c"])("denying %s takes its comment along, and no other", (command) => {
  const listing = (items) =>
    `{"allow": [\n${items.map((item, at) => `  "${item}"${at < items.length - 1 ? "," : ""} // for ${item}\n`).join("")}]}`;
  const items = ["a", "b", "c"];
  expect(editGuardFile(listing(items), { verb: "deny", command })).toBe(
    listing(items.filter((each) => each !== command)),
  );
});

test("toggle turns on a rule that the profile leaves out, and off again", () => {
  const balanced = { profile: "balanced" };
  const on = editGuardFile("", toggle, balanced);
  expect([levelIn(on, balanced), levelIn(editGuardFile(on, toggle, balanced))]).toEqual(["block", undefined]);
  expect(() => editGuardFile("", toggle, { profile: "context-only" })).toThrow("enforces no rule");
});
