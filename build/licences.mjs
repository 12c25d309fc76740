import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

/** Writes the licence of every package that has code in the bundles. */
export function writeLicences(moduleIds, file) {
  const folders = moduleIds.flatMap((id) => /^[^\0]*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/.exec(id) ?? []);
  const notices = [...new Set(folders)].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const texts = readdirSync(folder).filter((each) => /^(?:licen[cs]e|notice)/i.test(each));
    return [`${name} ${version} (${license})`, ...texts.map((each) => readFileSync(join(folder, each), "utf8"))].join(
      "\n\n",
    );
  });
  // The package of compiled grammars does not carry their authors' notices.
  notices.push(readFileSync(new URL("grammar-licences.txt", import.meta.url), "utf8"));
  writeFileSync(file, notices.join(`\n\n${"-".repeat(80)}\n\n`));
}
