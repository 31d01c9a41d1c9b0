/** `statusline sessions`. A status bar runs it every few seconds, so it has a small bundle of its own. */
import { fstatSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { cleanText, messageOf } from '@statusline-kit/core/internal';
import { print as printToPipe } from '@statusline-kit/engine/client';
import { chooseWindow, jumpTo, listWindows } from '@statusline-kit/sessions';
import { exitCleanlyWhenStopped, print } from '../output/terminal';
import { type ListFormat, rowsOf } from './rows';
import { openScreen } from './screen';

const WATCH_MS = 500;

export interface SessionsFlags {
  json?: boolean;
  tmux?: boolean;
  watch?: boolean;
  /** A session's id, or the start of it. */
  jump?: string | true;
}

/** `null` for a pipe or a file, for which setting up `process.stdout` would take as long as the listing. */
function terminal(): NodeJS.WriteStream | null {
  return fstatSync(1, { bigint: true }).isCharacterDevice() && process.stdout.isTTY ? process.stdout : null;
}

function rowsNow(format: ListFormat): Promise<string[]> {
  return rowsOf(listWindows(process.env, Date.now()), format);
}

/** Gives the function that prints the list, if it has changed. */
function printChanges(format: ListFormat): () => Promise<void> {
  let last: string | undefined;
  return async () => {
    const rows = await rowsNow(format);
    if (rows.join('\n') !== last) await print(rows);
    last = rows.join('\n');
  };
}

/** Says nothing when it has worked, and all else on stdout: that is what tmux shows of a key binding's command. */
async function jump(id: string | undefined): Promise<never> {
  const { env } = process;
  try {
    const note = await jumpTo(chooseWindow(listWindows(env, Date.now()), id), env);
    if (note) await print([cleanText(note)]);
    return process.exit(0);
  } catch (error) {
    await print([cleanText(messageOf(error))]);
    return process.exit(1);
  }
}

export async function showSessions(flags: SessionsFlags): Promise<never> {
  if (flags.jump !== undefined) return jump(flags.jump === true ? undefined : flags.jump);
  const screen = terminal();
  const { json, tmux } = flags;
  const format = { json, tmux, columns: screen?.columns || Infinity, hasColor: screen?.hasColors() ?? false };
  if (flags.watch) {
    exitCleanlyWhenStopped();
    const show = screen && !json && !tmux ? openScreen(screen) : printChanges(format);
    for (; ; await sleep(WATCH_MS)) await show();
  }
  if (screen) await print(await rowsNow(format));
  else printToPipe(`${(await rowsNow(format)).join('\n')}\n`);
  // A config may have left a timer running.
  return process.exit();
}
