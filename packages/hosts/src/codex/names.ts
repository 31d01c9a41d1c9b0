import { resolve } from 'node:path';
import { type Env, homeDir, under } from '@statusline-kit/core/internal';

/** Codex does not tell its process id. Our server finds it, and sets this for the engine. */
export const PID_VARIABLE = 'STATUSLINE_CODEX_PID';

/** How `config.toml` names our server and its one tool. */
export const PROVIDER = { server: 'statusline-kit', tool: 'statusline' } as const;

/** What differs from one terminal to the next, for colours, `sessions --jump` and `notify`. */
export const TERMINAL_VARIABLES = [
  'TERM',
  'COLORTERM',
  'NO_COLOR',
  'TERM_PROGRAM',
  'WT_SESSION',
  'TMUX',
  'TMUX_PANE',
  'ZELLIJ_SESSION_NAME',
  'ZELLIJ_PANE_ID',
  'SSH_CONNECTION',
  'DISPLAY',
  'WAYLAND_DISPLAY',
  'DBUS_SESSION_BUS_ADDRESS',
];

export function codexHome(env: Env): string {
  return resolve(env.CODEX_HOME || under(homeDir(env), '.codex'));
}

export function configFile(env: Env): string {
  return under(codexHome(env), 'config.toml');
}
