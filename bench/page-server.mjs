import { spawn } from "node:child_process";
import { once } from "node:events";
import { script } from "./measure.mjs";

/** Runs `engram ui` for as long as `use` takes, and gives it the page's link. */
export async function withPage(use) {
  const server = spawn(process.execPath, [script("../dist/cli/engram.cjs"), "ui"], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  try {
    await use(String(await once(server.stdout, "data")).trim());
  } finally {
    server.kill();
  }
}
