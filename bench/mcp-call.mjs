// Times a tool on one running server.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { timeLastCall } from "./last-call.mjs";
import { script } from "./measure.mjs";

const client = new Client({ name: "bench", version: "1" });
const args = [script("../dist/cli/engram.cjs"), "mcp"];
await client.connect(new StdioClientTransport({ command: process.execPath, args, env: process.env }));
await timeLastCall(async (name, input) => {
  const { isError, content } = await client.callTool({ name, arguments: input }, { timeout: 600_000 });
  if (isError) throw new Error(content[0].text);
});
await client.close();
