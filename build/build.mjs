// Bundles src into dist: the CommonJS command line, the ES library, and the library's types.
import { chmodSync, rmSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { execaSync } from "execa";
import { build } from "rolldown";
import { writeLicences } from "./licences.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const stub = (name) => fileURLToPath(new URL(`stubs/${name}.ts`, import.meta.url));

/** Imports that cost milliseconds at start-up for features that engram never uses. */
const STUBS = [
  { importer: "commander", source: "node:child_process", stub: stub("unused") },
  { importer: "gray-matter", source: "js-yaml", stub: stub("unused") },
];

const shared = {
  platform: "node",
  // jsonc-parser's `main` is a UMD file that bundles and then crashes.
  resolve: { mainFields: ["module", "main"] },
  // gray-matter's `eval` is behind the engines that src/entry/frontmatter.ts refuses.
  checks: { eval: false, ineffectiveDynamicImport: false },
  plugins: [
    {
      name: "stubs",
      resolveId: (source, importer = "") =>
        STUBS.find((row) => row.source === source && importer.split(/[\\/]/).includes(row.importer))?.stub,
    },
  ],
};

rmSync("dist", { recursive: true, force: true });
const bundles = await Promise.all([
  build({
    ...shared,
    input: { engram: "src/cli/main.ts" },
    output: {
      dir: "dist/cli",
      format: "cjs",
      entryFileNames: "[name].cjs",
      chunkFileNames: "[name].cjs",
      // A real import() would start the ES module loader.
      dynamicImportInCjs: false,
      minify: true,
      postBanner: ({ isEntry }) => (isEntry ? "#!/usr/bin/env node" : ""),
    },
  }),
  build({
    ...shared,
    input: { index: "src/operations/index.ts" },
    output: { dir: "dist/library", format: "esm", chunkFileNames: "[name].js" },
  }),
]);
chmodSync("dist/cli/engram.cjs", 0o755);
writeLicences(
  bundles.flatMap(({ output }) => output.flatMap((chunk) => chunk.moduleIds ?? [])),
  "dist/LICENCES.txt",
);
if (!process.argv.includes("--no-types")) execaSync("tsc", { preferLocal: true, stdio: "inherit" });
