import { cpSync, mkdirSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { execaSync } from "execa";
import { expect, test } from "vitest";
import { newProject } from "./support/engram.ts";
import { writeFiles } from "./support/folders.ts";

const checkout = fileURLToPath(new URL("..", import.meta.url));
const manifest = JSON.parse(readFileSync(join(checkout, "package.json"), "utf8"));

const CONSUMER = `
import { add, type Entry, openWorkspace, search } from "${manifest.name}";

const workspace = await openWorkspace();
const entry: Entry = (await add(workspace, { title: "Use pnpm", type: "decision" })).entry;
const { results } = await search(workspace, { query: entry.title });
// @ts-expect-error
export const wrongOutput: number = entry.title;
// @ts-expect-error
export const wrongInput = () => search(workspace, { query: results });
`;

/** A project with the packed files in its node_modules, and none of the packages that the build used. */
function consumer() {
  const project = newProject();
  const run = (file, ...args) => execaSync(file, args, { cwd: project.root, env: project.env }).stdout;
  // Some versions of npm run `prepare` despite --ignore-scripts, which would rebuild dist under the other tests.
  const source = join(project.base, "source");
  const bundled = manifest.bundleDependencies.map((name) => `node_modules/${name}`);
  for (const name of [...manifest.files, ...bundled, "README.md", "LICENSE"]) {
    cpSync(join(checkout, name), join(source, name), { recursive: true });
  }
  writeFiles(source, { "package.json": JSON.stringify({ ...manifest, scripts: {} }) });
  const [{ filename, files }] = JSON.parse(run("npm", "pack", source, "--json", "--offline"));
  const installed = join(project.root, "node_modules", manifest.name);
  mkdirSync(installed, { recursive: true });
  run("tar", "-xzf", filename, "--strip-components=1", "-C", `node_modules/${manifest.name}`);
  return { root: project.root, installed, run, files: files.map(({ path }) => path) };
}

test("the package holds the build, the schemas, the manual, the licences and its dependencies", () => {
  const { files } = consumer();
  expect([...new Set(files.map((path) => path.split("/")[0]))].sort()).toEqual([
    ".claude-plugin",
    "CHANGELOG.md",
    "LICENSE",
    "README.md",
    "dist",
    "docs",
    "node_modules",
    "openclaw.plugin.json",
    "package.json",
    "plugin",
    "schemas",
  ]);
  const built = readdirSync(join(checkout, "dist/cli/chunks")).map((name) => `dist/cli/chunks/${name}`);
  expect(files).toEqual(expect.arrayContaining([...built, "dist/LICENCES.txt", "schemas/entry.json"]));
  expect(manifest.bundleDependencies).toEqual(Object.keys(manifest.dependencies));
});

test("the packed binary and library work on one store with no other package installed", () => {
  const { root, installed, run } = consumer();
  const engram = (...args) => run(process.execPath, join(installed, manifest.bin.engram), ...args);
  expect(engram("--version")).toBe(manifest.version);
  engram("init");
  engram("add", "Amounts are integer cents");
  writeFiles(root, {
    "use.mjs": `
      import { add, openWorkspace, search } from "${manifest.name}";
      const workspace = await openWorkspace();
      await add(workspace, { title: "Use pnpm" });
      console.log((await search(workspace, { query: "cent" })).results[0].title);`,
  });
  expect(run(process.execPath, "use.mjs")).toBe("Amounts are integer cents");
  expect(engram("search", "pnpm")).toContain("Use pnpm");
});

test.each([
  ["nodenext", "nodenext"],
  ["preserve", "bundler"],
])("the packed types check in a strict project with module %s and resolution %s", (module, moduleResolution) => {
  const { root, run } = consumer();
  const compilerOptions = { module, moduleResolution, target: "es2022", strict: true, noEmit: true, types: [] };
  writeFiles(root, { "use.mts": CONSUMER, "tsconfig.json": JSON.stringify({ compilerOptions, files: ["use.mts"] }) });
  expect(run(process.execPath, join(checkout, "node_modules/typescript/bin/tsc"))).toBe("");
});
