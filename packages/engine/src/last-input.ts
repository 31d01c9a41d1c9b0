import { type Fields, isFields } from '@statusline-kit/core';
import { openDiskCache, openFiles, type ParsedInput, sessionDir, under } from '@statusline-kit/core/internal';
import { type KnownHost, nameFor } from '@statusline-kit/hosts';

/** Segments' stores are in the same folder, under their names. */
const KEY = 'statusline-kit-input';

/** Keeps the host's JSON, with the transcript's real path, for the commands that draw a real session. */
export function keepInputs(state: string, host: KnownHost): (parsed: ParsedInput, rawInput: string) => void {
  let saved = '';
  return ({ input: { session_id: id, transcript_path }, fields }, rawInput) => {
    const timeless = host.adapter.withoutClock(rawInput);
    if (id === null || timeless === saved) return;
    saved = timeless;
    const storable = (fields && host.promptNames?.strip(fields)) ?? fields;
    openDiskCache(sessionDir(state, id)).set(nameFor(host, KEY), { ...storable, transcript_path });
  };
}

/** What a host last sent for a session. */
export function lastInput(state: string, host: KnownHost, sessionId: string): Fields | null {
  const input = openDiskCache(sessionDir(state, sessionId)).get(nameFor(host, KEY));
  return isFields(input) ? input : null;
}

/** What a host sent last, in any session. */
export function latestInput(state: string, host: KnownHost): Fields | null {
  const files = openFiles();
  const savedAt = (session: string): number =>
    files.stat(under(sessionDir(state, session), nameFor(host, KEY)))?.modifiedAt ?? 0;
  const sessions = files.list(under(state, 'sessions')).map((id) => ({ id, at: savedAt(id) }));
  const [latest] = sessions.sort((a, b) => b.at - a.at);
  return latest ? lastInput(state, host, latest.id) : null;
}
