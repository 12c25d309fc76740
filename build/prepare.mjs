// npm runs this after installing a checkout. A global install from a git URL leaves out the build tools, so fetch them first.
import { execSync } from "node:child_process";
import { existsSync } from "node:fs";

if (!existsSync("node_modules/rolldown")) {
  execSync("npm ci --no-global --include=dev --ignore-scripts --prefix .", { stdio: "inherit" });
}
await import("./build.mjs");
