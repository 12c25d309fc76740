import { expect, test, vi } from "vitest";
import { formatSpec } from "../../../src/anchors/anchor.ts";
import { factsOf } from "../../../src/anchors/impact/facts.ts";
import { impactOf } from "../../../src/anchors/impact/impact.ts";
import { writeFiles } from "../../support/folders.ts";
import { memoryStorage, repository, settle } from "../repository.ts";

vi.mock("../../../src/anchors/impact/facts.ts", { spy: true });

const WEB = {
  ".gitignore": "dist/",
  "dist/out.js": "import { open } from '../src/db/pool.js'; open();",
  "src/db/pool.ts": "export function open() {}\nexport class Pool { drain() {} }",
  "src/db/index.ts": "export * from './pool.js';",
  "src/users.ts": "import { open as connect } from './db';\nexport function load() { connect(); }",
  "src/page.tsx":
    "import { load } from '@/users';\nconst Page = () => <p>{load()}</p>;\nconst stop = (p) => p.drain();",
  "src/other.js": "const { Pool } = require('./db/pool');\nfunction open() {}\nopen(); // open()",
};

async function impact(root, query, depth = 1, storage = memoryStorage()) {
  const { definitions, importers, callers } = await impactOf(root, query, { storage, depth });
  const brief = (list) =>
    list.map((item) => `${formatSpec(item)}${item.depth > 1 ? ` @${item.depth}` : ""}${item.byNameOnly ? " ?" : ""}`);
  return { definitions: brief(definitions), importers: brief(importers), callers: brief(callers) };
}

test("follows imports and calls to a depth, through aliases and re-exports", async () => {
  expect(await impact(repository(WEB), "src/db/pool.ts#open", 3)).toEqual({
    definitions: ["src/db/pool.ts#open"],
    importers: ["src/db/index.ts", "src/other.js", "src/users.ts @2", "src/page.tsx @3"],
    callers: ["src/users.ts#load", "src/page.tsx#Page @2"],
  });
});

test("a path stands for all of its symbols", async () => {
  expect(await impact(repository(WEB), "src/db/pool.ts")).toEqual({
    definitions: ["src/db/pool.ts#open", "src/db/pool.ts#Pool", "src/db/pool.ts#Pool.drain"],
    importers: ["src/db/index.ts", "src/other.js"],
    callers: ["src/users.ts#load"],
  });
});

test("a method call with nothing to tie it to the class is marked", async () => {
  expect((await impact(repository(WEB), "drain")).callers).toEqual(["src/page.tsx#stop ?"]);
});

test.each([
  [
    {
      "app/db.py": "def load(): pass",
      "app/a.py": "from . import db\ndef run(): db.load()",
      "b.py": "from app.db import load",
      "c.py": "import json\njson.load(f)",
    },
    ["app/a.py", "b.py"],
    ["app/a.py#run"],
  ],
  [
    {
      "go/go.mod": "module x.dev/app",
      "go/db/a.go": "package db\nfunc load() {}",
      "go/db/b.go": "package db\nfunc b() { load() }",
      "go/m.go": 'package m\nimport "x.dev/app/db"\nfunc run() { db.load() }',
    },
    ["go/m.go"],
    ["go/db/b.go#b", "go/m.go#run"],
  ],
  [
    {
      "src/db.rs": "pub fn load() {}",
      "src/lib.rs": "mod db;\nfn start() { assert!(db::load()); }",
      "src/a.rs": "use crate::{db::{load as l}};\nfn run() { l() }",
      "src/b.rs": "fn go() { crate::db::load() }",
    },
    ["src/a.rs", "src/lib.rs"],
    ["src/a.rs#run", "src/b.rs#go", "src/lib.rs#start"],
  ],
  [
    {
      "src/x/Db.java": "package x; class Db { static void load() {} }",
      "src/y/A.java": "import x.Db; class A { void run() { Db.load(); } }",
    },
    ["src/y/A.java"],
    ["src/y/A.java#A.run"],
  ],
])("language %#", async (files, importers, callers) => {
  expect(await impact(repository(files), "load")).toMatchObject({ importers, callers });
});

test.each([
  ["a/b/index.ts", { "a/b/c/x.ts": "import '..'", "a/y.ts": "import './b/'", "a/c/z.ts": "import '.'" }, 2],
  ["a/b.test.ts", { "a/x.ts": "import './b.test.js'", "a/y.ts": "import './c.test.js'" }, 1],
  ["a/größe.ts", { "a/x.ts": "import '@/größe'", "a/y.py": "import a.größe" }, 1],
  ["a/__init__.py", { "a/b/x.py": "from .. import y", "c/y.py": "from . import y" }, 1],
  ["x/Db.java", { "y/A.java": "import x.*; class A { Db db; }", "y/B.java": "import z.*; class B { Db db; }" }, 1],
])("the importers of %s are found however they spell it", async (path, others, count) => {
  const { importers } = await impact(repository({ [path]: "\n", ...others }), path);
  expect(importers).toEqual(Object.keys(others).slice(0, count));
});

test("only changed files are parsed again", async () => {
  const root = repository(WEB);
  const storage = memoryStorage();
  await settle();
  await impact(root, "load", 1, storage);
  writeFiles(root, { "src/page.tsx": "import { load } from './users';\nfunction Next() { load() }" });
  factsOf.mockClear();
  expect((await impact(root, "load", 1, storage)).callers).toEqual(["src/page.tsx#Next"]);
  expect(factsOf).toHaveBeenCalledTimes(1);
});

test("an unknown name is refused with the nearest", async () => {
  await expect(impact(repository(WEB), "Pool.drainn")).rejects.toMatchObject({
    hint: expect.stringContaining("Pool.drain"),
  });
});
