import { expect, test } from "vitest";
import { mentionsIn, suggestAnchors } from "../../src/anchors/suggest.ts";
import { anchorsOf, repository } from "./repository.ts";

const FILES = {
  ".gitignore": "secret.json\n",
  "secret.json": "{}",
  Makefile: "all:\n",
  "src/pool.ts": "export class Pool {\n  acquire(n) {\n  }\n}\nexport const MAX_SIZE = 4;\nfunction parseUrl() {}\n",
  "src/use.ts": "import { MAX_SIZE } from './pool';\nfunction parseUrl() {}\n",
  "jobs/sync.py": "def sync_users():\n  pass\n",
  "A.java": "class A {\n  public static int countRows(String table) throws Exception { return 0; }\n}\n",
};

test.each([
  ["See src/pool.ts.", ["src/pool.ts"]],
  ["See sync.py and the `Makefile`", ["jobs/sync.py", "Makefile"]],
  [
    "Keep MAX_SIZE low, or sync_users stalls in countRows",
    ["src/pool.ts#MAX_SIZE", "jobs/sync.py#sync_users", "A.java#countRows"],
  ],
  ["`Pool.acquire` in pool.ts blocks; call acquire() once", ["src/pool.ts#Pool.acquire"]],
  ["parseUrl is lenient", []],
  ["parseUrl in src/use.ts is lenient", ["src/use.ts#parseUrl"]],
  ["secret.json, ../x.ts and `noSuchThing`", []],
])("%s", async (body, specs) => {
  const root = repository(FILES);
  expect(await suggestAnchors(root, body)).toEqual(specs);
  expect(await anchorsOf(root, ...specs)).toHaveLength(specs.length);
});

test("what is already anchored is not suggested", async () => {
  const root = repository(FILES);
  expect(await suggestAnchors(root, "MAX_SIZE and src/pool.ts", await anchorsOf(root, "src/pool.ts#MAX_SIZE"))).toEqual(
    [],
  );
});

test("prose names nothing", () => {
  const body = "We use a Pool and/or a queue (e.g. on GitHub, for PostgreSQL v1.2), see https://example.com/a.html.";
  expect(mentionsIn(body)).toEqual({ paths: [], symbols: [] });
});
