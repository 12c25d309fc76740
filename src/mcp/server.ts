import { fileURLToPath } from "node:url";
import {
  CLIENT_CAPABILITIES_META_KEY,
  inputRequired,
  inputResponse,
  McpServer,
  type StandardSchemaWithJSON,
} from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { TOOL_GUIDANCE, TOOLS } from "../operations/tools/table.ts";
import { describeFailure, inputSchemaOf, type Tool } from "../operations/tools/tool.ts";
import { SKILLS } from "../setup/skills.ts";
import { openWorkspace, type Workspace } from "../store/workspace.ts";
import { fieldsOf } from "../text/json.ts";
import { VERSION } from "../version.ts";

export interface ServerOptions {
  cwd: string;
  /** Whether the client's roots are asked for when `cwd` is in no project. */
  useRoots: boolean;
}

/** Serves the tool table on standard input and output until the client leaves. */
export function serve(options: ServerOptions): void {
  serveStdio(() => newServer(options));
}

function newServer({ cwd, useRoots }: ServerOptions): McpServer {
  const server = new McpServer({ name: "engram", version: VERSION }, { instructions: TOOL_GUIDANCE });
  for (const tool of TOOLS) {
    const { name, description, effect } = tool;
    const annotations = {
      readOnlyHint: effect === "reads",
      destructiveHint: effect === "changes",
      openWorldHint: false,
    };
    server.registerTool(name, { description, annotations, inputSchema: schemaOf(tool) }, async (input, { mcpReq }) => {
      try {
        // Opened for each call, since `init` may have run or the roots changed.
        let workspace = await openWorkspace({ cwd });
        // Since the 2026 protocol each request carries the capabilities.
        const declared =
          fieldsOf(mcpReq.envelope)[CLIENT_CAPABILITIES_META_KEY] ?? server.server.getClientCapabilities();
        if (!workspace.project && useRoots && fieldsOf(declared).roots) {
          const answer = inputResponse(mcpReq.inputResponses, "roots");
          if (answer.kind !== "roots") return inputRequired({ inputRequests: { roots: inputRequired.listRoots() } });
          workspace = (await firstProject(answer.roots)) ?? workspace;
        }
        const { text, data } = await tool.run({ ...workspace, caller: { host: "mcp" }, ownsProcess: true }, input);
        return { content: [{ type: "text", text }], structuredContent: data };
      } catch (error) {
        return { content: [{ type: "text", text: describeFailure(error) }], isError: true };
      }
    });
  }
  for (const { name, description, text } of SKILLS) {
    server.registerPrompt(name, { description }, () => ({
      messages: [{ role: "user", content: { type: "text", text } }],
    }));
  }
  return server;
}

/** Lets any input through: the tool checks it, with the same messages in every host. */
function schemaOf(tool: Tool): StandardSchemaWithJSON {
  const schema = () => inputSchemaOf(tool);
  const jsonSchema = { input: schema, output: schema };
  return { "~standard": { version: 1, vendor: "engram", validate: (value) => ({ value }), jsonSchema } };
}

async function firstProject(roots: { uri: string }[]): Promise<Workspace | undefined> {
  const opened = await Promise.allSettled(roots.map(async ({ uri }) => openWorkspace({ cwd: fileURLToPath(uri) })));
  return opened.flatMap((each) => (each.status === "fulfilled" ? each.value : [])).find(({ project }) => project);
}
