import type { Env, Files, Host, HostStatus } from '../api/context';
import { isFields } from '../api/fields';
import type { Input } from '../api/input';
import type { Fields } from '../api/transcript';
import { claudeDir, under } from '../state/paths';

const STATES: readonly HostStatus['state'][] = ['busy', 'waiting', 'shell', 'idle'];

function managedDir(): string {
  if (process.platform === 'darwin') return '/Library/Application Support/ClaudeCode';
  return process.platform === 'win32' ? 'C:\\Program Files\\ClaudeCode' : '/etc/claude-code';
}

/** Claude Code's settings files, from the weakest to the strongest. */
export function settingsFiles(env: Env, projectDir: string | null): string[] {
  const project = projectDir
    ? ['settings.json', 'settings.local.json'].map((name) => under(projectDir, '.claude', name))
    : [];
  return [under(claudeDir(env), 'settings.json'), ...project, under(managedDir(), 'managed-settings.json')];
}

function readStatus(file: unknown, sessionId: string | null): HostStatus | null {
  if (!isFields(file)) return null;
  // The file follows `/clear` a moment late, and a process id can be reused.
  if (typeof file.sessionId === 'string' && sessionId !== null && file.sessionId !== sessionId) return null;
  const state = STATES.find((known) => known === file.status);
  if (!state) return null;
  const since = typeof file.statusUpdatedAt === 'number' ? file.statusUpdatedAt : null;
  const { waitingFor, startedAt } = file;
  return {
    state,
    since,
    ...(state === 'waiting' && typeof waitingFor === 'string' && { waitingFor }),
    ...(typeof startedAt === 'number' && { startedAt }),
  };
}

/** Each file is read at most once, and only when asked for. */
export function openHost(input: Input, env: Env, files: Files): Host {
  const configDir = claudeDir(env);
  let settings: Fields | undefined;
  let status: HostStatus | null | undefined;
  return {
    configDir,
    settings() {
      settings ??= settingsFiles(env, input.workspace.project_dir)
        .map((file) => files.json(file))
        .filter(isFields)
        .reduce((merged, layer) => Object.assign(merged, layer), {});
      return settings;
    },
    status() {
      const pid = env.CLAUDE_PID;
      if (!pid || !/^\d+$/.test(pid)) return null;
      if (status === undefined)
        status = readStatus(files.json(under(configDir, 'sessions', `${pid}.json`)), input.session_id);
      return status;
    },
  };
}

/** The host's `statusLine.padding`, which it takes from each side of the row. */
export function paddingOf(host: Host): number {
  const { statusLine } = host.settings();
  const padding = isFields(statusLine) ? statusLine.padding : 0;
  return typeof padding === 'number' && padding > 0 ? Math.floor(padding) : 0;
}
