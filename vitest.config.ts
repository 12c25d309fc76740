import { defineConfig } from "vitest/config";
import { standardDecoder } from "./build/standard-decoder.mjs";

export default defineConfig({
  plugins: [standardDecoder],
  test: {
    server: { deps: { inline: ["postal-mime"] } },
    include: ["test/**/*.test.ts"],
    setupFiles: ["test/support/throw-away-home.ts"],
    testTimeout: 120_000,
  },
});
