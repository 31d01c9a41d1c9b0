import { type Fields, isFields } from '@statusline-kit/core';
import { openDiskCache, type ParsedInput, sessionDir } from '@statusline-kit/core/internal';

/** Segments' stores are in the same folder, under their names. */
const KEY = 'statusline-kit-input';

/** An idle window's JSON differs from one refresh to the next in its clock alone. */
function withoutClock(rawInput: string): string {
  return rawInput.replace(/"total_duration_ms":\s*[\d.]+/, '');
}

/** Keeps the host's JSON, with the transcript's real path, for the commands that draw a real session. */
export function keepInputs(state: string): (parsed: ParsedInput, rawInput: string) => void {
  let saved = '';
  return ({ input: { session_id: id, transcript_path }, fields }, rawInput) => {
    const timeless = withoutClock(rawInput);
    if (id === null || timeless === saved) return;
    saved = timeless;
    openDiskCache(sessionDir(state, id)).set(KEY, { ...fields, transcript_path });
  };
}

/** What Claude Code last sent for a session. */
export function lastInput(state: string, sessionId: string): Fields | null {
  const input = openDiskCache(sessionDir(state, sessionId)).get(KEY);
  return isFields(input) ? input : null;
}
