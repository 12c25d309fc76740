import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Writes the licence of every package that has code in the bundles. */
export function writeLicences(moduleIds, file) {
  const folders = moduleIds.flatMap((id) => /^[^\0]*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(id) ?? []);
  writeFileSync(
    file,
    [...new Set(folders)]
      .sort()
      .flatMap(noticesOf)
      .join(`\n\n${"=".repeat(80)}\n\n`),
  );
}

/** build/notices has what a package leaves out: its own licence, or those of the code that it has bundled. */
function noticesOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  const texts = readdirSync(folder)
    .filter((each) => /^(?:licen[cs]e|notice)/i.test(each))
    .map((each) => readFileSync(join(folder, each), "utf8"));
  const supplement = `build/notices/${name.replace("@", "").replace("/", "+")}.txt`;
  const notices = [
    ...(texts.length > 0 ? [[`${name} ${version} (${license})`, ...texts].join("\n\n")] : []),
    ...(existsSync(supplement) ? [readFileSync(supplement, "utf8")] : []),
  ];
  if (notices.length === 0) throw new Error(`${name} has no licence file. Put its notice in ${supplement}.`);
  return notices;
}
