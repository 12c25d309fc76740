import { guidance } from "../../context/guidance.ts";
import { impactTool } from "./impact.ts";
import { ingestTool } from "./ingesting.ts";
import { contextTool, searchTool, showTool } from "./reading.ts";
import type { Tool } from "./tool.ts";
import { curateTool, statusTool } from "./upkeep.ts";
import { addTool, editTool } from "./writing.ts";

/** Every tool of the MCP server and the plugins. After a change, `npm run schemas` rewrites the manifests. */
export const TOOLS: Tool[] = [
  contextTool,
  searchTool,
  showTool,
  addTool,
  editTool,
  impactTool,
  statusTool,
  curateTool,
  ingestTool,
];

export const TOOL_GUIDANCE = guidance({
  context: "engram_context",
  search: "engram_search",
  show: "engram_show",
  add: "engram_add",
  edit: "engram_edit",
  supersedes: "`supersedes` set to its id",
  personal: '`scope: "personal"`',
});
