/** How each real host is started against the scripted API, and what it calls its tools. */
import type { Step } from './api';

export interface RealHost {
  name: string;
  /** Its npm package's command, under `node_modules`. */
  bin: string;
  /** The model's name, as the line shows it. */
  model: string;
  /** Its settings file, and any other that it needs, by their paths in the home. */
  files(place: { api: string; project: string }): Record<string, string | object>;
  env(api: string): Record<string, string>;
  read(file: string): Step;
  /** A command that the person has to allow. */
  run(command: string): Step;
  /** It shows this once it takes keys. */
  ready: RegExp;
  permissionPrompt: RegExp;
  /** What `sessions` says during that prompt. */
  stateAtPrompt: string;
  quit: string;
}

export const REAL_HOSTS: readonly RealHost[] = [
  {
    name: 'copilot',
    bin: '.bin/copilot',
    model: 'claude-sonnet-4.5',
    files: ({ project }) => ({
      '.copilot/settings.json': '{\n  // No animation\n  "banner": "never"\n}\n',
      '.copilot/config.json': { trustedFolders: [project] },
    }),
    env: (api) => ({
      COPILOT_OFFLINE: 'true',
      COPILOT_AUTO_UPDATE: 'false',
      COPILOT_PROVIDER_BASE_URL: api,
      COPILOT_PROVIDER_API_KEY: 'none',
      COPILOT_MODEL: 'claude-sonnet-4.5',
    }),
    read: (path) => ({ tool: 'view', input: { path } }),
    run: (command) => ({ tool: 'bash', input: { command, description: 'Build' } }),
    ready: /\/ commands/,
    permissionPrompt: /Do you want to/,
    stateAtPrompt: 'waiting',
    quit: '/exit',
  },
  {
    name: 'codex',
    bin: '.bin/codex',
    model: 'scripted',
    files: ({ api, project }) => ({
      '.codex/config.toml': `model = "scripted" # No real one
model_provider = "script"
approval_policy = "on-request"
sandbox_mode = "read-only"
check_for_update_on_startup = false

[features]
daemon_updates = false
apps = false
plugins = false

[model_providers.script]
name = "script"
base_url = "${api}"
wire_api = "responses"

[projects."${project}"]
trust_level = "trusted"
`,
    }),
    env: () => ({}),
    read: (path) => ({ tool: 'exec_command', input: { cmd: `cat ${path}` } }),
    run: (cmd) => ({
      tool: 'exec_command',
      input: { cmd, sandbox_permissions: 'require_escalated', justification: 'Build', yield_time_ms: 15_000 },
    }),
    ready: /Ask Codex/,
    permissionPrompt: /Would you like to run/,
    stateAtPrompt: 'working',
    quit: '/quit',
  },
  {
    name: 'qwen',
    bin: '.bin/qwen',
    model: 'qwen3-coder-plus',
    files: () => ({
      '.qwen/settings.json': {
        ui: { enableFollowupSuggestions: false },
        general: { enableAutoUpdate: false },
        privacy: { usageStatisticsEnabled: false },
        memory: { enableManagedAutoMemory: false },
        tools: { approvalMode: 'default', useRipgrep: false },
        security: { auth: { selectedType: 'openai' } },
      },
    }),
    env: (api) => ({ OPENAI_BASE_URL: api, OPENAI_API_KEY: 'none', OPENAI_MODEL: 'qwen3-coder-plus' }),
    read: (path) => ({ tool: 'read_file', input: { file_path: path } }),
    run: (command) => ({ tool: 'run_shell_command', input: { command, is_background: false } }),
    ready: /Type your message/,
    permissionPrompt: /Allow execution/,
    stateAtPrompt: 'working',
    quit: '/quit',
  },
];
