import { existsSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { execa } from "execa";

const CACHE = process.env.ENGRAM_HOSTS_CACHE ?? join(tmpdir(), "engram-hosts");
const NODE_24 = "24.16.0";

/** The path of the client's program, installed on first use. */
export async function clientProgram(client) {
  const folder = await cached(`${client.host}-${client.version}`, (prefix) =>
    execa("npm", [
      ...["install", "--prefix", prefix, "--ignore-scripts", "--no-audit", "--no-fund"],
      `${client.package}@${client.version}`,
    ]),
  );
  return join(folder, "node_modules", client.program);
}

/** The folder of a `node` that the client can run on. */
export async function nodeFolder(client) {
  if (!client.needsNode24) return dirname(process.execPath);
  if (process.env.ENGRAM_HOSTS_NODE24) return dirname(process.env.ENGRAM_HOSTS_NODE24);
  const folder = await cached(`node-${NODE_24}`, (prefix) =>
    execa("micromamba", ["create", "-y", "-p", prefix, "-c", "conda-forge", `nodejs=${NODE_24}`]).catch((cause) => {
      throw new Error(`${client.host} needs Node 24: install micromamba, or set ENGRAM_HOSTS_NODE24 to a node`, {
        cause,
      });
    }),
  );
  return join(folder, "bin");
}

async function cached(name, install) {
  const folder = join(CACHE, name);
  // Written last, so that a download that was cut short is done again.
  const marker = join(folder, "ready");
  if (!existsSync(marker)) {
    await install(folder);
    writeFileSync(marker, "");
  }
  return folder;
}
