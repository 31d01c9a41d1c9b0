/** What a window waits for. It is the transcript's text, so it is read when it is shown, and never stored. */

import { fieldAt, sessionReducer } from '@statusline-kit/core';
import {
  captionOf,
  type EventOf,
  openFiles,
  parseLine,
  readEnd,
  targetOf,
} from '@statusline-kit/core/internal';
import { type Adapter, hostNamed } from '@statusline-kit/hosts';

/** A call that writes a file holds all of that file. */
const TAIL_BYTES = 1024 * 1024;
/** The status file and a transcript follow one event by up to this much. */
const SAME_MOMENT_MS = 3000;

type Call = EventOf<'tool-call'>;

function lastLines(path: string): string[] {
  return readEnd(path, 'tail', TAIL_BYTES).toString().split('\n');
}

/** The calls of the latest message that have no result, in their order. Earlier lines are not parsed. */
function openCalls(lines: string[], adapter: Adapter): Call[] {
  const answered = new Set<string>();
  const open: Call[] = [];
  let messageId: string | undefined;
  for (const line of lines.toReversed()) {
    const events = parseLine(line, adapter.transcript);
    const [first] = events;
    if (first?.type === 'message') messageId ??= first.id;
    const isEarlier = first?.type === 'message' && first.id !== messageId;
    if (isEarlier || first?.type === 'turn-start' || first?.type === 'turn-end') break;
    for (const event of events) if (event.type === 'tool-result') answered.add(event.id);
    open.unshift(
      ...events.filter((event) => event.type === 'tool-call').filter(({ id }) => !answered.has(id)),
    );
  }
  return open;
}

/** The call of the oldest open permission prompt, on a host that records those. Any agent may have made it. */
function askingCall(lines: string[], adapter: Adapter): Call | undefined {
  const events = lines.flatMap((line) => parseLine(line, adapter.transcript));
  const { holds } = events.reduce(sessionReducer.step, sessionReducer.initial());
  const request = events.find(
    (event) => event.type === 'permission-request' && event.id === holds.permissions[0]?.id,
  );
  const id = request?.type === 'permission-request' ? request.callId : null;
  return events.filter((event) => event.type === 'tool-call').findLast((call) => call.id === id);
}

/** The call of the one agent that fell silent as the wait began. Of several, none can be told to be the one. */
function ofSubagents(transcript: string, since: number, adapter: Adapter): Call[] {
  const files = openFiles();
  const calls = (adapter.subagentFilesOf?.(transcript, files) ?? [])
    .filter((file) => Math.abs((files.stat(file)?.modifiedAt ?? 0) - since) < SAME_MOMENT_MS)
    .flatMap((file) => openCalls(lastLines(file), adapter).slice(0, 1));
  return calls.length === 1 ? calls : [];
}

/** `Bash: npm publish`, or a question's first words. `null` when the transcripts do not say. */
export function waitDetail(
  transcript: string,
  { host: name, waitingFor, since }: { host?: string; waitingFor: string | null; since: number },
): string | null {
  const host = hostNamed(name);
  if (!host || waitingFor === 'dialog open') return null;
  const { adapter } = host;
  const lines = lastLines(transcript);
  const own = openCalls(lines, adapter).filter(({ kind }) => kind !== 'agent');
  const calls = own.length > 0 ? own : ofSubagents(transcript, since, adapter);
  const isForPermission = waitingFor === 'permission prompt';
  // A host with a status file tells of its permission prompts only there.
  const prompted = isForPermission && !host.statusOf ? askingCall(lines, adapter) : undefined;
  const asked = isForPermission ? prompted : calls.find(({ kind }) => kind === 'question');
  const call = asked ?? calls[0];
  if (!call) return null;
  const question = captionOf(fieldAt(call.input, 'questions.0.question'));
  return question ?? [call.name, targetOf(call.input)].filter(Boolean).join(': ');
}
