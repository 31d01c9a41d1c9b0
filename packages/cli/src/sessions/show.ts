/** `statusline sessions`. A status bar runs it every few seconds, so it has a small bundle of its own. */
import { fstatSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { print as printToPipe } from '@statusline-kit/engine/client';
import { stateDir } from '@statusline-kit/hosts';
import { type ListWords, listWindows, savedWords, tmuxLine, windowTable } from '@statusline-kit/sessions';
import { wordsInForce } from '../commands/program';
import { exitCleanlyWhenStopped, print } from '../output/terminal';

const WATCH_MS = 500;
const SCREEN = {
  enter: '\x1b[?1049h\x1b[?25l',
  leave: '\x1b[?25h\x1b[?1049l',
  home: '\x1b[H',
  clearRow: '\x1b[2K',
  clearBelow: '\x1b[J',
};
/** JSON leaves these as they are, and a terminal obeys them. */
const UNESCAPED_CONTROLS = /[\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]/g;

export interface SessionsFlags {
  json?: boolean;
  tmux?: boolean;
  watch?: boolean;
  /** A session's id, or the start of it. */
  jump?: string | true;
}

function escaped(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** `null` for a pipe or a file, for which setting up `process.stdout` would take as long as the listing. */
function terminal(): NodeJS.WriteStream | null {
  return fstatSync(1, { bigint: true }).isCharacterDevice() && process.stdout.isTTY ? process.stdout : null;
}

let ownWords: ListWords | undefined;

async function rowsFor({ json, tmux }: SessionsFlags, screen: NodeJS.WriteStream | null): Promise<string[]> {
  const { env } = process;
  const now = Date.now();
  const windows = listWindows(env, now);
  if (json) return [JSON.stringify(windows).replace(UNESCAPED_CONTROLS, escaped)];
  if (tmux) return [tmuxLine(windows, savedWords(stateDir(env)).windows)];
  // With no window open, no engine has followed the config.
  if (windows.length === 0) ownWords ??= await wordsInForce(env);
  const words = (windows.length === 0 && ownWords) || savedWords(stateDir(env));
  return windowTable(windows, {
    now,
    columns: screen?.columns || Infinity,
    hasColor: screen?.hasColors() ?? false,
    words,
  });
}

function redraw(rows: string[]): void {
  const shown = rows.slice(0, Math.max(1, (process.stdout.rows || Infinity) - 1));
  const hidden = rows.length - shown.length;
  const more = hidden > 0 ? savedWords(stateDir(process.env)).windows.more(hidden) : '';
  process.stdout.write(
    `${SCREEN.home}${shown.map((row) => `${SCREEN.clearRow}${row}\n`).join('')}${more}${SCREEN.clearBelow}`,
  );
}

/** A table on a terminal is redrawn in place. Anything else is printed again when it changes. */
async function watch(flags: SessionsFlags, screen: NodeJS.WriteStream | null): Promise<never> {
  const { stdout } = process;
  const isInPlace = screen && !flags.json && !flags.tmux;
  exitCleanlyWhenStopped();
  if (isInPlace) {
    stdout.write(SCREEN.enter);
    process.once('exit', () => stdout.write(SCREEN.leave));
  }
  for (let last: string | null = null; ; await sleep(WATCH_MS)) {
    const rows = await rowsFor(flags, screen);
    if (isInPlace) redraw(rows);
    else if (rows.join('\n') !== last) await print(rows);
    last = rows.join('\n');
  }
}

export async function showSessions(flags: SessionsFlags): Promise<void> {
  const screen = terminal();
  if (flags.watch) await watch(flags, screen);
  else if (screen) await print(await rowsFor(flags, screen));
  else printToPipe(`${(await rowsFor(flags, screen)).join('\n')}\n`);
  // A config may have left a timer running.
  process.exit();
}
