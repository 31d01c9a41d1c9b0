#!/usr/bin/env node
/** The `statusline` bin. A refresh loads only the client; every other command is in a bundle of its own. */
import { fstatSync } from 'node:fs';
import { join } from 'node:path';
import { isatty } from 'node:tty';
import { parseArgs } from 'node:util';
import { drawFor, type Flags, loadBundle, refresh } from '@statusline-kit/engine/client';
import { hostNamed } from '@statusline-kit/hosts';
import { runCommand } from './commands/all';
import type * as Drawing from './commands/drawing';
import { type SessionsFlags, showSessions } from './sessions/show';
import type { UsageFlags } from './usage/request';
import { showUsage } from './usage/show';

/** `null` when the arguments ask for something other than a frame. */
function frameFlags(args: string[]): (Flags & { host?: string; serve?: boolean }) | null {
  if (args.length === 0) return {};
  try {
    const options = {
      json: { type: 'boolean' },
      config: { type: 'string' },
      now: { type: 'string' },
      host: { type: 'string' },
      serve: { type: 'boolean' },
    } as const;
    return parseArgs({ args, options }).values;
  } catch {
    return null;
  }
}

/** `null` for any other command, and for flags that need the help or an error. */
function sessionsFlags([command, ...flags]: string[]): SessionsFlags | null {
  if (command !== 'sessions') return null;
  const [first, id] = flags;
  if (first === '--jump' && flags.length <= 2 && !id?.startsWith('-')) return { jump: id ?? true };
  if (flags.some((flag) => !/^--(json|tmux|watch)$/.test(flag))) return null;
  const [json, tmux, watch] = ['--json', '--tmux', '--watch'].map((flag) => flags.includes(flag));
  return json && tmux ? null : { json, tmux, watch };
}

/** `null` in the same cases. */
function usageFlags([command, ...args]: string[]): UsageFlags | null {
  if (command !== 'usage') return null;
  try {
    const options = { by: { type: 'string' }, days: { type: 'string' }, json: { type: 'boolean' } } as const;
    return parseArgs({ args, options }).values;
  } catch {
    return null;
  }
}

function isTypedAt(): boolean {
  // After a plain stat of a pipe, Node 20's `realpathSync` takes that stale result and stops following links.
  return fstatSync(0, { bigint: true }).isCharacterDevice() && isatty(0);
}

function runDrawing(args: string[]): void {
  const drawing = loadBundle<typeof Drawing>(join(__dirname, 'drawing.cjs'), 'preview');
  void drawing.exports.runDrawingCommand?.(args, drawing.saveCode);
}

// Keeps Windows, and the shells that we start, from looking for programs in the working folder.
if (process.platform === 'win32') process.env.NoDefaultCurrentDirectoryInExePath = '1';

const args = process.argv.slice(2);
const sessions = sessionsFlags(args);
const usage = usageFlags(args);
const frame = sessions || usage ? null : frameFlags(args);
const { host: name, serve, ...flags } = frame ?? {};
const host = frame && hostNamed(name);
if (sessions) void showSessions(sessions);
else if (usage) void showUsage(usage);
else if (host?.serve && serve) void host.serve(drawFor(host)).then(() => process.exit(0));
else if (host && !serve) void (isTypedAt() ? runCommand(['--help']) : refresh(host, flags));
else if (args[0] === 'preview' || args[0] === 'context') runDrawing(args);
else void runCommand(args);
