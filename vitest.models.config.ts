import { defineConfig } from "vitest/config";

// No throw-away home here: npm needs the user's settings to download a runtime, and each test names its own ENGRAM_HOME.
export default defineConfig({
  test: {
    include: ["test/**/*.model.ts"],
    fileParallelism: false,
    testTimeout: 900_000,
    hookTimeout: 900_000,
  },
});
