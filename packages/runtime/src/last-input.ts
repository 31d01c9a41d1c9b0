import { type Fields, type Input, isFields } from '@statusline-kit/core';
import { openShelf, sessionDir } from '@statusline-kit/core/state';

/** Segments' stores are in the same folder, under their names. */
const KEY = 'statusline-kit-input';

/** An idle window's JSON differs from one refresh to the next in its clock alone. */
export function withoutClock(rawInput: string): string {
  return rawInput.replace(/"total_duration_ms":\s*[\d.]+/, '');
}

/** Keeps the host's JSON, with the transcript's real path, for the commands that draw a real session. */
export function keepInputs(state: string): (input: Input, rawInput: string) => void {
  let saved = '';
  return ({ session_id: id, transcript_path }, rawInput) => {
    const timeless = withoutClock(rawInput);
    if (id === null || timeless === saved) return;
    saved = timeless;
    openShelf(sessionDir(state, id)).set(KEY, { ...JSON.parse(rawInput.trim()), transcript_path });
  };
}

/** What Claude Code last sent for a session. */
export function lastInput(state: string, sessionId: string): Fields | null {
  const input = openShelf(sessionDir(state, sessionId)).get(KEY);
  return isFields(input) ? input : null;
}
