import { fieldsOf, listOf } from "../text/json.ts";

// It is quoted for sh, PowerShell and JavaScript alike, so it must hold no quote, backtick or dollar sign.
export const MISSING_LINE =
  "This project keeps its memory in engram, which is not installed. See .engram/README.md to get it.";

/** Runs `command` if engram is there and else prints `otherwise`. Always exits 0, as other codes block the host. */
export function inShell(command: string, otherwise?: string): string {
  const fallback = otherwise ? ` else echo '${otherwise}';` : "";
  return `if command -v engram >/dev/null; then ${command} || true;${fallback} fi`;
}

export function inPowerShell(command: string, otherwise?: string): string {
  const fallback = otherwise ? ` else { '${otherwise}' }` : "";
  return `if (Get-Command engram -ErrorAction Ignore) { ${command} }${fallback}; exit 0`;
}

/** For a host with one command for all systems. PowerShell takes `<# … #>` for a comment, and sh all that follows `#>`. */
export function inEitherShell(command: string, otherwise?: string): string {
  return `echo \`# <#\` >/dev/null; ${inShell(command, otherwise)} #> | Out-Null; ${inPowerShell(command, otherwise)}`;
}

/**
 * Starts `engram mcp`. Without engram it serves one tool that says how to get it, since hosts report a server that does
 * not start as an error, and Gemini one with no tools.
 * It also gets round Windows, where engram is a .cmd file that only a shell can start. Hosts expand `$` in arguments.
 */
const MCP_LAUNCHER = [
  "const { delimiter, join } = require('path');",
  "if (process.env.PATH.split(delimiter).some((folder) => require('fs').existsSync(join(folder, 'engram'))))",
  "require('child_process').spawn('engram mcp', { shell: true, stdio: 'inherit', cwd: process.argv[1] })",
  ".on('exit', (code) => process.exit(code ?? 1));",
  "else require('readline').createInterface(process.stdin).on('line', (line) => {",
  "const { id, method, params } = JSON.parse(line);",
  `const text = '${MISSING_LINE}';`,
  "const result = { ping: {}, 'tools/call': { content: [{ type: 'text', text }] },",
  "'tools/list': { tools: [{ name: 'engram_missing', description: text, inputSchema: { type: 'object' } }] },",
  "initialize: { protocolVersion: params?.protocolVersion, capabilities: { tools: {} },",
  "serverInfo: { name: 'engram', version: '0' }, instructions: text } }[method];",
  "const error = result ? undefined : { code: -32601, message: 'Method not found' };",
  "if (id !== undefined) console.log(JSON.stringify({ jsonrpc: '2.0', id, result, error })); });",
].join(" ");

export interface McpServer {
  command: string;
  args: string[];
}

export const DIRECT_SERVER: McpServer = { command: "engram", args: ["mcp"] };

export function launchedServer(...folder: string[]): McpServer {
  return { command: "node", args: ["-e", MCP_LAUNCHER, ...folder] };
}

export function isLaunchedServer(server: unknown): boolean {
  const { command, args } = fieldsOf(server);
  return command === "node" && String(listOf(args)[1]).includes("spawn('engram mcp'");
}
