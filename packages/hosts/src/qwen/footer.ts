/** Qwen Code wraps a row that is too long, which pushes the second row out of sight. */
import { type Fields, fieldAt } from '@statusline-kit/core';
import type { Env } from '@statusline-kit/core/internal';

/** Two cells on each side. */
const MARGIN = 4;
/** From this width on its own notes stand to the right of our rows, and not below them. */
const SIDE_BY_SIDE_COLUMNS = 80;
const LONG_LABEL_COLUMNS = 100;

function sandboxNote({ SANDBOX: name }: Env): string | undefined {
  if (name === 'sandbox-exec') return 'seatbelt';
  return name?.startsWith('qwen-code') ? 'docker' : name;
}

interface Footer {
  settings: Fields;
  env: Env;
  hasGoal(): boolean;
}

/** Each at its longest. Those for scheduled tasks and `--debug` cannot be known from here. */
function notesOf(columns: number, { settings, env, hasGoal }: Footer): string[] {
  const isDebugging = [env.DEBUG, env.DEBUG_MODE].some((value) => value === 'true' || value === '1');
  const showsContext = fieldAt(settings, 'ui.statusLine.hideContextIndicator') !== true;
  return [
    sandboxNote(env),
    isDebugging && 'Debug Mode',
    showsContext && (columns < LONG_LABEL_COLUMNS ? '100.0% used' : '100.0% context used'),
    hasGoal() && '○ /goal checking (1h 59m · 999.9k/30.0m)',
  ].flatMap((note) => note || []);
}

/** The cells that its footer leaves to each of our rows. */
export function cellsBeside(columns: number, footer: Footer): number {
  if (columns < SIDE_BY_SIDE_COLUMNS) return columns - MARGIN;
  // The gap before the notes is there even when they are not.
  return columns - MARGIN - 1 - notesOf(columns, footer).join('  | ').length;
}
