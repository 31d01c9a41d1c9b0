import { type Fields, isFields } from '@statusline-kit/core';
import { openShelf, sessionDir } from '@statusline-kit/core/state';

const KEY = 'input';

/** An idle window's JSON differs from one refresh to the next in its clock alone. */
export function withoutClock(rawInput: string): string {
  return rawInput.replace(/"total_duration_ms":\s*[\d.]+/, '');
}

/** Keeps the host's JSON for the commands that draw a real session. */
export function keepInputs(state: string): (sessionId: string | null, rawInput: string) => void {
  let saved = '';
  return (sessionId, rawInput) => {
    const timeless = withoutClock(rawInput);
    if (sessionId === null || timeless === saved) return;
    saved = timeless;
    openShelf(sessionDir(state, sessionId)).set(KEY, JSON.parse(rawInput.trim()));
  };
}

/** What Claude Code last sent for a session. */
export function lastInput(state: string, sessionId: string): Fields | null {
  const input = openShelf(sessionDir(state, sessionId)).get(KEY);
  return isFields(input) ? input : null;
}
