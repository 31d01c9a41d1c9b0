import type { ToolCall, ToolTally } from '../api/session';
import type { EventOf, Fields, ToolKind, TranscriptEvent } from '../api/transcript';
import { captionOf } from './caption';

/** Far more than the host runs at once, or writes out of order. */
const MAX_CALLS = 64;
const MAX_TOOLS = 200;

export interface OpenCall extends ToolCall {
  kind: ToolKind;
  messageId: string | null;
  /** A call of the same message has its result, so the next message proves that this one's was never written. */
  isOvertaken: boolean;
  /** What a job that it launches is called. Its result does not say. */
  label: { name: string | null; description: string | null };
  /** The job that it stops, by the name that the model used. A teammate's result gives an id seen nowhere else. */
  stops: string | null;
}

export interface CallResult {
  id: string;
  failed: boolean;
  rejected: boolean;
  /** The work went on in the background. */
  isLaunch: boolean;
  at: number | null;
  /** False while its call has yet to be written. */
  isPaired: boolean;
}

/** One turn's tool calls. */
export interface Calls {
  count: number;
  /** The message being read. */
  messageId: string | null;
  open: OpenCall[];
  /** Calls that are over although no result has been written. */
  lost: OpenCall[];
  /** The latest results. */
  results: CallResult[];
  finished: ToolTally[];
}

export const NO_CALLS: Calls = { count: 0, messageId: null, open: [], lost: [], results: [], finished: [] };

export function targetOf(input: Fields): string | null {
  const path = input.file_path ?? input.notebook_path;
  if (typeof path === 'string') return captionOf(path.split(/[\\/]/).at(-1));
  // Only the host: the rest of an address can hold a password or a token.
  if (typeof input.url === 'string') return captionOf(/^\w+:\/\/(?:[^/?#]*@)?([^/?#]+)/.exec(input.url)?.[1]);
  return captionOf(input.command ?? input.pattern ?? input.query ?? input.skill);
}

export function labelOf(input: Fields): OpenCall['label'] {
  return {
    name: captionOf(input.subagent_type ?? input.skill),
    description: captionOf(input.description) ?? captionOf(input.command),
  };
}

export function callOf({ open, lost }: Calls, id: string | null): OpenCall | undefined {
  return open.find((call) => call.id === id) ?? lost.find((call) => call.id === id);
}

export function resultOf({ results }: Calls, id: string | undefined): CallResult | undefined {
  return id ? results.find((result) => result.id === id) : undefined;
}

/** The host can write a record twice. */
export function isRepeat(calls: Calls, id: string): boolean {
  return id !== '' && (callOf(calls, id) !== undefined || resultOf(calls, id)?.isPaired === true);
}

function tallied(finished: ToolTally[], name: string, { failed, rejected }: CallResult): ToolTally[] {
  if (rejected) return finished;
  const old = finished.find((tally) => tally.name === name);
  const next = { name, count: (old?.count ?? 0) + 1, failed: (old?.failed ?? 0) + Number(failed) };
  return old
    ? finished.map((tally) => (tally === old ? next : tally))
    : [...finished, next].slice(0, MAX_TOOLS);
}

function onCall(calls: Calls, { id, name, kind, input, stops, at }: EventOf<'tool-call'>): Calls {
  if (isRepeat(calls, id)) return calls;
  const count = calls.count + 1;
  const early = resultOf(calls, id);
  if (early) {
    const results = calls.results.map((result) => (result === early ? { ...early, isPaired: true } : result));
    return { ...calls, count, results, finished: tallied(calls.finished, name, early) };
  }
  const call: OpenCall = {
    id,
    name,
    kind,
    target: targetOf(input),
    startedAt: at,
    messageId: calls.messageId,
    isOvertaken: false,
    label: labelOf(input),
    stops: captionOf(stops),
  };
  return { ...calls, count, open: [...calls.open, call].slice(-MAX_CALLS) };
}

function onResult(calls: Calls, { id, failed, rejected, backgroundId, at }: EventOf<'tool-result'>): Calls {
  if (resultOf(calls, id)) return calls;
  const call = callOf(calls, id);
  const result = { id, failed, rejected, isLaunch: backgroundId !== null, at, isPaired: call !== undefined };
  const results = [...calls.results.slice(1 - MAX_CALLS), result];
  if (!call) return { ...calls, results };
  return {
    ...calls,
    results,
    open: calls.open
      .filter((other) => other !== call)
      .map((other) => (other.messageId === call.messageId ? { ...other, isOvertaken: true } : other)),
    lost: calls.lost.filter((other) => other !== call),
    finished: tallied(calls.finished, call.name, result),
  };
}

export function loseCalls(calls: Calls, isLost: (call: OpenCall) => boolean = () => true): Calls {
  const lost = calls.open.filter(isLost);
  if (lost.length === 0) return calls;
  const open = calls.open.filter((call) => !lost.includes(call));
  return { ...calls, open, lost: [...calls.lost, ...lost].slice(-MAX_CALLS) };
}

/** The model is asked again only when every call has its result, whether or not that reached the file. */
function onMessage(calls: Calls, { id, block }: EventOf<'message'>): Calls {
  if (id === calls.messageId) return calls;
  const isLost = (call: OpenCall): boolean => call.messageId !== id && (block !== 'tool' || call.isOvertaken);
  return { ...loseCalls(calls, isLost), messageId: id };
}

export function stepCalls(calls: Calls, event: TranscriptEvent): Calls {
  switch (event.type) {
    case 'message':
      return onMessage(calls, event);
    case 'tool-call':
      return onCall(calls, event);
    case 'tool-result':
      return onResult(calls, event);
    case 'compaction':
      return loseCalls(calls);
    default:
      return calls;
  }
}
