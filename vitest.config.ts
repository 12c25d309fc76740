import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/**/*.test.ts"],
    setupFiles: ["test/support/throw-away-home.ts"],
    testTimeout: 120_000,
  },
});
