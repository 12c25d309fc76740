import { expect, test } from "vitest";
import manifest from "../package.json";
import { TOOL_GUIDANCE, TOOLS } from "../src/operations/tools/table.ts";
import { launchedServer, MISSING_LINE } from "../src/setup/commands.ts";
import { hookSettings } from "../src/setup/hook-settings.ts";
import { SKILLS, skillFile } from "../src/setup/skills.ts";

const { version, description, license } = manifest;
const [name, author] = ["engram", { name: "engram" }];
// A plugin is also on in projects that have no .engram/README.md to point to.
const PLUGIN_LINE = "The engram plugin needs the engram command on the PATH. Install the package engram-memory.";
const json = (value) => `${JSON.stringify(value, null, 2).replaceAll(MISSING_LINE, PLUGIN_LINE)}\n`;
const hooks = Object.fromEntries(hookSettings("claude", "user").map(({ path, value }) => [path[1], [value]]));

const FILES = {
  ".claude-plugin/marketplace.json": json({
    name,
    description,
    owner: author,
    plugins: [{ name, source: "./plugin", description }],
  }),
  "plugin/.claude-plugin/plugin.json": json({ name, version, description, author, license }),
  "plugin/hooks/hooks.json": json({ hooks }),
  "plugin/.mcp.json": json({ mcpServers: { engram: launchedServer() } }),
  "plugin/skills/engram/SKILL.md": `---
name: engram
description: Look up and record this project's decisions and lessons. Use when asked to remember or recall something, before settling a design question, and after solving a hard problem.
---

${TOOL_GUIDANCE}`,
  ...Object.fromEntries(SKILLS.map((skill) => [`plugin/skills/${skill.name}/SKILL.md`, skillFile(skill)])),
  "openclaw.plugin.json": json({
    id: name,
    name,
    description,
    configSchema: { type: "object", additionalProperties: false, properties: {} },
    activation: { onStartup: true },
    contracts: { tools: TOOLS.map((tool) => tool.name) },
  }),
};

// `npm run schemas` rewrites the files.
test.each(Object.entries(FILES))("%s is up to date", async (path, text) => {
  await expect(text).toMatchFileSnapshot(`../${path}`);
});
