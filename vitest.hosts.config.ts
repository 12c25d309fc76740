import { defineConfig } from "vitest/config";

// No throw-away home here: npm needs the user's settings to download clients, and each client gets a home of its own.
export default defineConfig({
  test: {
    include: ["test/real-hosts/**/*.host.ts"],
    fileParallelism: false,
    testTimeout: 900_000,
    hookTimeout: 120_000,
  },
});
