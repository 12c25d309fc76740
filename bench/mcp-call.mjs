// Searches five times on one running server, and prints the milliseconds of the last.
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { script } from "./measure.mjs";

const client = new Client({ name: "bench", version: "1" });
const args = [script("../dist/cli/engram.cjs"), "mcp"];
await client.connect(new StdioClientTransport({ command: process.execPath, args, env: process.env }));
let ms;
for (let call = 0; call < 5; call++) {
  const start = performance.now();
  const { isError, content } = await client.callTool({ name: "engram_search", arguments: { query: process.argv[2] } });
  ms = performance.now() - start;
  if (isError) throw new Error(content[0].text);
}
await client.close();
console.log(ms);
