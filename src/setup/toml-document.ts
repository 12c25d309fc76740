import { isDeepStrictEqual } from "node:util";
import { parse, patch } from "@decimalturn/toml-patch";
import { type Fields, fieldsOf } from "../text/json.ts";
import { appendBlock, cutBlock } from "./blocks.ts";
import type { McpServer } from "./commands.ts";
import { type Document, Unparsable } from "./document.ts";
import { isOwnServer, serverParts } from "./mcp-setting.ts";

const HEADER = "[mcp_servers.engram]";
/** engram's table or one below it, up to the last line before the next table that is neither blank nor a comment. */
const OWN_TABLE = /^\[mcp_servers\.engram[\].].*(?:(?:\s*\n[ \t]*#.*)*\s*\n[ \t]*[^\s#[].*)*/m;

/** The MCP server in Codex's config.toml. The table has no marker comments: Codex adds its own tables above a final one. */
export function codexServerDocument(path: string, server: McpServer): Document {
  // Codex gives a server only the variables that are named.
  const settings = Object.entries({ ...server, env_vars: ["ENGRAM_HOME"] });
  const table = [HEADER, ...settings.map(([key, value]) => `${key} = ${JSON.stringify(value)}`)].join("\n");
  const isOwn = (text: string): boolean => isOwnServer(read(text).engram, server);
  return {
    path,
    holds: "MCP server",
    add(text) {
      if (isOwn(text)) return { text: checked(text, refreshed(text, server), true) };
      if (read(text).engram !== undefined) return { text, kept: ["mcp_servers.engram"] };
      const hint = "Write each server as a [mcp_servers.NAME] table.";
      if (/^[ \t]*mcp_servers[ \t]*=/m.test(text)) throw new Unparsable("its mcp_servers is written inline", hint);
      return { text: checked(text, appendBlock(text, table), true) };
    },
    remove(text) {
      if (!isOwn(text)) return text;
      let rest = text;
      for (let found = OWN_TABLE.exec(rest); found; found = OWN_TABLE.exec(rest)) {
        rest = cutBlock(rest, found.index, found.index + found[0].length);
      }
      return checked(text, rest, false);
    },
    parts: (text) => (isOwn(text) ? serverParts(read(text).engram) : []),
  };
}

function read(text: string): { engram: unknown; others: Fields } {
  try {
    const config = fieldsOf(parse(text));
    const { engram, ...servers } = fieldsOf(config.mcp_servers);
    return { engram, others: { ...config, mcp_servers: servers } };
  } catch (error) {
    // The library's message quotes the line, which may hold a secret.
    const { line } = fieldsOf(error);
    throw new Unparsable(`it is not valid TOML${typeof line === "number" ? ` at line ${line}` : ""}`);
  }
}

function refreshed(text: string, server: McpServer): string {
  const config = fieldsOf(parse(text));
  const own = fieldsOf(fieldsOf(config.mcp_servers).engram);
  if (isDeepStrictEqual(own.args, server.args)) return text;
  Object.assign(own, server);
  return patch(text, config);
}

function checked(before: string, after: string, present: boolean): string {
  const { engram, others } = read(after);
  if ((engram !== undefined) === present && isDeepStrictEqual(others, read(before).others)) return after;
  throw new Unparsable(`${HEADER} cannot be told apart from its other settings`, "Edit that table by hand.");
}
