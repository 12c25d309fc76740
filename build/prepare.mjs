// npm runs this in a checkout: after installing, before packing, and in its temporary clone of a git URL.
import { execSync } from "node:child_process";
import { existsSync, mkdirSync, realpathSync, unlinkSync } from "node:fs";
import { join, sep } from "node:path";

const { npm_config_global: global, npm_config_global_prefix: prefix, npm_package_name: name } = process.env;
const clone = realpathSync(".");

// A global install leaves out the build tools.
if (!existsSync("node_modules/rolldown")) {
  execSync("npm ci --no-global --include=dev --ignore-scripts --prefix .", { stdio: "inherit" });
}
await import("./build.mjs");

// To prepare a git URL, npm starts a second npm. That one inherits --global and links the temporary clone into place,
// so the package would be unpacked through the link and deleted with the clone. Once it has ended, undo its link.
// Dependencies would be unpacked through it too, racing the install above, so package.json must have none.
const isSecondNpm = "_PACOTE_NO_PREPARE_" in process.env;
if (global === "true" && !isSecondNpm && clone.includes(`${sep}_cacache${sep}tmp${sep}`)) {
  const installed = join(prefix, process.platform === "win32" ? "" : "lib", "node_modules", name);
  if (existsSync(installed) && realpathSync(installed) === clone) {
    unlinkSync(installed);
    mkdirSync(installed);
  }
}
