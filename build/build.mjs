// Bundles src into dist: the CommonJS command line; the library, MCP server and plugins, which share ES chunks; and
// the library's types.
// --no-types skips the types; --readable keeps function names, for profiling.
import { chmodSync, rmSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";
import { LAUNCHER_CONSTANTS, writeBytecode } from "./bytecode.mjs";
import { CHUNK_GROUPS, MODULE_GROUPS } from "./chunk-groups.mjs";
import { copyGrammars } from "./grammars.mjs";
import { writeLicences } from "./licences.mjs";
import { buildPage } from "./page.mjs";
import { standardDecoder } from "./standard-decoder.mjs";
import { writeTypes } from "./types.mjs";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
const stub = (name) => fileURLToPath(new URL(`stubs/${name}.ts`, import.meta.url));

/** Imports that cost milliseconds at start-up for features that engram never uses. */
const STUBS = [
  { importer: "commander", source: "node:child_process", stub: stub("unused") },
  { importer: "gray-matter", source: "js-yaml", stub: stub("unused") },
];

const PLUGINS = ["pi", "opencode", "openclaw"];
const minify = !process.argv.includes("--readable");

const shared = {
  platform: "node",
  // jsonc-parser's `main` is a UMD file that bundles and then crashes.
  resolve: { mainFields: ["module", "main"] },
  // gray-matter's `eval` is behind the engines that src/entry/frontmatter.ts refuses.
  // unpdf looks for optional font files through `import.meta`, inside a try, and text needs none.
  checks: { emptyImportMeta: false, eval: false, ineffectiveDynamicImport: false },
  plugins: [
    standardDecoder,
    {
      name: "stubs",
      resolveId: (source, importer = "") =>
        STUBS.find((row) => row.source === source && importer.split(/[\\/]/).includes(row.importer))?.stub,
    },
  ],
};

/** The server is an ES module, which a chunk in dist/cli/chunks reaches through this file. */
const separateServer = {
  name: "separate-server",
  resolveId: (source) =>
    source.endsWith("/mcp/server.ts") ? { id: "../../mcp/start.cjs", external: true } : undefined,
};

rmSync("dist", { recursive: true, force: true });
const bundles = await Promise.all([
  buildPage("dist/ui"),
  build({
    ...shared,
    input: { main: "src/cli/main.ts" },
    plugins: [...shared.plugins, separateServer],
    makeAbsoluteExternalsRelative: false,
    output: {
      dir: "dist/cli/chunks",
      format: "cjs",
      entryFileNames: "[name].cjs",
      chunkFileNames: "[name].cjs",
      // A real import() would start the ES module loader.
      dynamicImportInCjs: false,
      codeSplitting: { groups: CHUNK_GROUPS },
      minify,
    },
  }),
  build({
    ...shared,
    input: "src/cli/launcher.ts",
    transform: { define: LAUNCHER_CONSTANTS },
    output: { file: "dist/cli/engram.cjs", format: "cjs", postBanner: "#!/usr/bin/env node" },
  }),
  build({
    ...shared,
    input: {
      "library/index": "src/operations/index.ts",
      "mcp/server": "src/mcp/server.ts",
      ...Object.fromEntries(PLUGINS.map((host) => [`plugins/${host}`, `src/hosts/plugins/${host}.ts`])),
    },
    output: {
      dir: "dist",
      format: "esm",
      chunkFileNames: "library/[name].js",
      codeSplitting: { groups: MODULE_GROUPS },
      minify,
    },
  }),
]);
// The launcher's chunks cannot use import().
writeFileSync(
  "dist/mcp/start.cjs",
  'exports.serve = async (options) => (await import("./server.js")).serve(options);\n',
);
chmodSync("dist/cli/engram.cjs", 0o755);
writeBytecode("dist/cli/chunks");
writeLicences(
  [
    ...bundles.flatMap(({ output }) => output.flatMap((chunk) => chunk.moduleIds ?? [])),
    ...copyGrammars("dist/grammars"),
  ],
  "dist/LICENCES.txt",
);
if (!process.argv.includes("--no-types")) writeTypes("dist/types", "operations/index.d.ts");
