import { hostname } from 'node:os';
import type { HostStatus } from '@statusline-kit/core';
import type { Env } from '@statusline-kit/core/internal';

/** Where a window is. */
export interface Place {
  hostname: string;
  /** What to type to open a session that runs in the background. It is then in no terminal. */
  attachCommand?: string;
  /** Without a socket, the pane is on the default server. */
  tmux?: { pane: string; socket?: string };
  zellij?: { session: string; pane: string };
  /** The terminal's program, where it says. */
  program?: string;
  /** Its device, such as `/dev/pts/4`. */
  tty?: string;
}

/** The socket of the tmux server that a process runs in. `TMUX` ends with the server's process and the session. */
export function tmuxSocket({ TMUX }: Env): string | undefined {
  return TMUX?.replace(/,[^,]*,[^,]*$/, '') || undefined;
}

export function placeOf(env: Env, status: HostStatus | null, tty?: string): Place {
  // A background session has the variables of whichever terminal started the host's service.
  if (status?.attachCommand) return { hostname: hostname(), attachCommand: status.attachCommand };
  const pane = status?.pane ?? /^%\d+$/.exec(env.TMUX_PANE ?? '')?.[0];
  const { ZELLIJ_SESSION_NAME: session, ZELLIJ_PANE_ID: zellijPane } = env;
  return {
    hostname: hostname(),
    tmux: pane ? { pane, socket: tmuxSocket(env) } : undefined,
    zellij: session && zellijPane ? { session, pane: zellijPane } : undefined,
    program: env.TERM_PROGRAM || (env.SSH_CONNECTION && 'ssh') || undefined,
    tty,
  };
}

/** A place in a few words. */
export function describePlace({ attachCommand, tmux, zellij, program, tty }: Place): string | null {
  if (attachCommand) return attachCommand;
  if (zellij) return `zellij ${zellij.session} ${zellij.pane}`;
  if (tmux) return `tmux ${tmux.pane}`;
  return [program, tty?.replace('/dev/', '')].filter(Boolean).join(' ') || null;
}
