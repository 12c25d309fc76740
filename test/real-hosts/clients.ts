const PLATFORM = `${process.platform}-${process.arch}`;

const chatProvider = (url) => ({
  baseUrl: `${url}/v1`,
  api: "openai-completions",
  apiKey: "dummy",
  models: [{ id: "m", name: "m" }],
});

/**
 * `files` and `env` point a client at the mock model and turn off its other traffic; they say nothing of engram.
 * `args` stands in for the approvals that a person gives on a terminal. `addTool` is what the model calls engram_add.
 */
export const CLIENTS = [
  {
    host: "claude",
    package: "@anthropic-ai/claude-code",
    version: "2.1.358",
    program: `@anthropic-ai/claude-code-${PLATFORM}/claude`,
    files: () => ({}),
    env: (url) => ({
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: "dummy",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_TELEMETRY: "1",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_ERROR_REPORTING: "1",
    }),
    args: (prompt) => ["-p", prompt, "--permission-mode", "default", "--allowedTools", "Bash,Write,Edit,mcp__engram"],
    addTool: { name: "mcp__engram__engram_add" },
  },
  {
    host: "codex",
    package: "@openai/codex",
    version: "0.177.4",
    program: ".bin/codex",
    files: (url, project) => ({
      ".codex/config.toml": [
        'model = "m"',
        'model_provider = "mock"',
        "check_for_update_on_startup = false",
        "analytics = { enabled = false }",
        "features = { plugins = false, apps = false }",
        `model_providers.mock = { name = "mock", base_url = "${url}/v1", wire_api = "responses" }`,
        `projects.${JSON.stringify(project)} = { trust_level = "trusted" }`,
        "",
      ].join("\n"),
    }),
    env: () => ({}),
    args: (prompt) => ["exec", "--dangerously-bypass-hook-trust", "--sandbox", "workspace-write", prompt],
    addTool: { name: "engram_add", namespace: "mcp__engram" },
  },
  {
    host: "gemini",
    package: "@google/gemini-cli",
    version: "0.72.0",
    program: ".bin/gemini",
    files: () => ({
      ".gemini/settings.json": JSON.stringify({
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
      }),
    }),
    env: (url) => ({ GEMINI_API_KEY: "dummy", GOOGLE_GEMINI_BASE_URL: url, GEMINI_CLI_TRUST_WORKSPACE: "true" }),
    args: (prompt) => [
      ...["-m", "gemini-2.5-flash", "-p", prompt],
      ...["--allowed-tools", "run_shell_command,write_file,replace,mcp_engram_engram_add"],
    ],
    addTool: { name: "mcp_engram_engram_add" },
  },
  {
    host: "opencode",
    package: "opencode-ai",
    version: "1.19.5",
    program: `opencode-${PLATFORM}/bin/opencode`,
    files: (url) => ({
      ".config/opencode/opencode.json": JSON.stringify({
        model: "mock/m",
        enabled_providers: ["mock"],
        autoupdate: false,
        share: "disabled",
        provider: {
          mock: {
            npm: "@ai-sdk/openai-compatible",
            options: { baseURL: `${url}/v1`, apiKey: "dummy" },
            models: { m: {} },
          },
        },
      }),
    }),
    env: () => ({
      OPENCODE_DISABLE_AUTOUPDATE: "1",
      OPENCODE_DISABLE_MODELS_FETCH: "1",
      OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
      OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
      OPENCODE_DISABLE_SHARE: "1",
      npm_config_offline: "true",
    }),
    args: (prompt) => ["run", prompt],
    addTool: { name: "engram_add" },
  },
  {
    host: "pi",
    package: "@earendil-works/pi-coding-agent",
    version: "1.11.0",
    program: ".bin/pi",
    needsNode24: true,
    files: (url) => ({ ".pi/agent/models.json": JSON.stringify({ providers: { mock: chatProvider(url) } }) }),
    env: () => ({ PI_OFFLINE: "1", PI_SKIP_VERSION_CHECK: "1" }),
    args: (prompt) => ["--provider", "mock", "--model", "m", "-p", prompt],
    addTool: { name: "engram_add" },
  },
  {
    host: "openclaw",
    package: "openclaw",
    version: "2026.9.6",
    program: ".bin/openclaw",
    needsNode24: true,
    files: (url, project) => ({
      ".openclaw/openclaw.json": JSON.stringify({
        update: { checkOnStart: false },
        tools: { toolSearch: false },
        models: { providers: { mock: chatProvider(url) } },
        agents: { defaults: { model: { primary: "mock/m" }, workspace: project, skipBootstrap: true } },
        plugins: { slots: { memory: "none" } },
      }),
    }),
    env: () => ({ DO_NOT_TRACK: "1", OPENCLAW_NO_AUTO_UPDATE: "1" }),
    args: (prompt) => ["agent", "--local", "--session-id", "s1", "--message", prompt],
    addTool: { name: "engram_add" },
  },
];

export const SHELL_CALLS = {
  claude: (command) => ({ name: "Bash", input: { command } }),
  codex: (cmd) => ({ name: "exec_command", input: { cmd } }),
  gemini: (command) => ({ name: "run_shell_command", input: { command } }),
  opencode: (command) => ({ name: "bash", input: { command, description: "Make a file" } }),
  pi: (command) => ({ name: "bash", input: { command } }),
  openclaw: (command) => ({ name: "exec", input: { command } }),
};
