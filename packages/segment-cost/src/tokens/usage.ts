import { defineReducer, type Reducer, type TokenUsage, type TranscriptEvent } from '@statusline-kit/core';

/** Token counts as a row, which keeps saved state small. */
export type Counts = [input: number, output: number, cacheRead: number, cacheWrite: number];

export interface UsageState {
  total: Counts;
  /** The same without the subagents that write to this transcript too. */
  own: Counts;
  /** What has been counted for each of the latest messages, whose usage may still grow. */
  open: [mark: string, counted: Counts][];
  /** The message that is being written, until anything is sent back to the model. */
  reply: { id: string; mark: string } | null;
  /** The marks of the messages that have been counted, in one string, which is quick to load and to search. */
  seen: string;
}

const OPEN_MESSAGES = 32;
/** The host sometimes writes old messages again. Remembering all would make a refresh cost the size of the file. */
const SEEN_MESSAGES = 2000;
const HASH_LENGTH = 8;
/** A space, the hash of a message's id, and that of its request. */
const MARK_LENGTH = 1 + 2 * HASH_LENGTH;

export const noTokens = (): Counts => [0, 0, 0, 0];

function combine(a: Counts, b: Counts, by: (a: number, b: number) => number): Counts {
  return [by(a[0], b[0]), by(a[1], b[1]), by(a[2], b[2]), by(a[3], b[3])];
}

export const add = (a: Counts, b: Counts): Counts => combine(a, b, (x, y) => x + y);

export const toCounts = (usage: TokenUsage): Counts => [
  usage.input,
  usage.output,
  usage.cacheRead,
  usage.cacheWrite,
];

/** Of 40 bits. */
function hashOf(id: string): string {
  let [a, b] = [0x811c9dc5, 0x9e3779b9];
  for (let at = 0; at < id.length; at++) {
    a = Math.imul(a ^ id.charCodeAt(at), 0x01000193);
    b = Math.imul(b ^ (b >>> 15) ^ a, 0x85ebca6b);
  }
  return ((a >>> 0) * 256 + (b >>> 24)).toString(32).padStart(HASH_LENGTH, '0');
}

type Message = Extract<TranscriptEvent, { type: 'message' }>;

/** Some gateways give every reply one id, and no request id. No two requests are of the same size, though. */
function markOfReply({ id, requestId }: Message, [input, , cacheRead, cacheWrite]: Counts): string {
  const request = requestId ?? input + cacheRead + cacheWrite;
  return ` ${hashOf(id)}${hashOf(String(request))}`;
}

/** A side question's file repeats the parent's reply under a new request id. An id that the parent reuses proves nothing. */
function isReplayOf(parent: string, mark: string, { requestId }: Message): boolean {
  const ofId = mark.slice(0, 1 + HASH_LENGTH);
  const first = parent.indexOf(ofId);
  return requestId !== undefined && first >= 0 && first === parent.lastIndexOf(ofId);
}

function count(state: UsageState, event: Message, usage: Counts, inherited: string): void {
  const { reply } = state;
  const mark = markOfReply(event, usage);
  const openAs = (wanted: string): UsageState['open'][number] | undefined =>
    state.open.findLast(([each]) => each === wanted);
  // The size can also change within one reply, from a placeholder to the true figure.
  let message = openAs(mark) ?? (reply?.id === event.id ? openAs(reply.mark) : undefined);
  if (message?.[0] !== mark) {
    const parent = event.isSubagent && inherited === '' ? state.seen : inherited;
    if (state.seen.includes(mark) || inherited.includes(mark) || isReplayOf(parent, mark, event)) return;
    state.seen = (state.seen + mark).slice(-SEEN_MESSAGES * MARK_LENGTH);
  }
  if (!message) {
    message = [mark, noTokens()];
    if (state.open.push(message) > OPEN_MESSAGES) state.open.shift();
  }
  const growth = combine(usage, message[1], (now, before) => Math.max(now - before, 0));
  message[0] = mark;
  message[1] = add(message[1], growth);
  state.total = add(state.total, growth);
  if (!event.isSubagent) state.own = add(state.own, growth);
  state.reply = { id: event.id, mark };
}

/**
 * Sums a transcript's usage, an advisor's included. Each block of a message repeats it, on old hosts with a
 * placeholder until the last. A subagent's file can begin with a copy of the conversation: `inherited` is the
 * parent's `seen`.
 */
export function usageReducer(inherited = ''): Reducer<UsageState> {
  return defineReducer<UsageState>({
    name: 'usage',
    version: 4,
    scope: 'session',
    initial: () => ({ total: noTokens(), own: noTokens(), open: [], reply: null, seen: '' }),
    step(state, event) {
      if (event.isInput) state.reply = null;
      if (event.type !== 'message' || !event.usage) return state;
      const advice = event.advisorUsage ? toCounts(event.advisorUsage) : noTokens();
      count(state, event, add(toCounts(event.usage), advice), inherited);
      return state;
    },
  });
}
