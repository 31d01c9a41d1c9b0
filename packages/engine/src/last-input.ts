import { type Fields, isFields } from '@statusline-kit/core';
import { type HostAdapter, openDiskCache, type ParsedInput, sessionDir } from '@statusline-kit/core/internal';

/** Segments' stores are in the same folder, under their names. */
const KEY = 'statusline-kit-input';

/** Keeps the host's JSON, with the transcript's real path, for the commands that draw a real session. */
export function keepInputs(
  state: string,
  adapter: HostAdapter,
): (parsed: ParsedInput, rawInput: string) => void {
  let saved = '';
  return ({ input: { session_id: id, transcript_path }, fields }, rawInput) => {
    const timeless = adapter.withoutClock(rawInput);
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
