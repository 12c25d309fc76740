import { expect, test } from "vitest";
import manifest from "../package.json";
import { DISTIL_GUIDANCE } from "../src/context/guidance.ts";
import { TOOL_GUIDANCE, TOOLS } from "../src/operations/tools/table.ts";
import { CURATION_GUIDANCE } from "../src/operations/tools/upkeep.ts";
import { launchedServer, MISSING_LINE } from "../src/setup/commands.ts";
import { hookSettings } from "../src/setup/hook-settings.ts";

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
  "plugin/skills/curate/SKILL.md": `---
name: curate
description: Tidy this project's engram memory by merging duplicates, settling contradictions and acting on feedback. Use when asked to curate or clean up memory.
---

${CURATION_GUIDANCE}`,
  "plugin/skills/engram-distil/SKILL.md": `---
name: engram-distil
description: Distil this conversation, or one from engram's journal, into memory entries and links. Use when asked to save what was learned, or at the end of long work.
---

${DISTIL_GUIDANCE}`,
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
