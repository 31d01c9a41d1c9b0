import type { Reduced, Reducer } from '../api/transcript';
import type { TranscriptFormat } from '../host';
import { fingerprint } from '../state/fingerprint';
import { openCheckpoints } from './checkpoint';
import type { SessionCheckpoints } from './checkpoint-store';
import type { Allowance, ReadRequest } from './cursor';
import { openTranscriptFile, type TranscriptFile } from './file';
import { passOver } from './pass';
import type { Scans } from './scans';

export interface ReaderOptions {
  /** The session's transcript. */
  path: string | null;
  format: TranscriptFormat;
  saved: SessionCheckpoints;
  scans: Scans;
  /** What one refresh may parse. The session's own transcript has first call on it. */
  allowance: Allowance;
  /** Wraps the reading, which all segments share, so that it is not held against whichever asked first. */
  unguarded<T>(run: () => T): T;
}

/** Whoever asks: a segment's `load`, or the session's model. */
export interface ReaderClient extends Pick<ReadRequest, 'supervise' | 'skipsEarlierTurns'> {
  /** What sets a reducer apart from another client's of the same name. */
  identify(reducer: Reducer<unknown>): string;
  /** Makes a state or an event, which the reader goes on using, safe to give it. */
  lend<T>(state: T): T;
  /** Told of each file before it is read for this client. */
  onRead(path: string): void;
  /** It was given a partial result, which this scan is completing. */
  onPartial(scan: Promise<void>): void;
}

/** Runs a reducer over the session's transcript, or over `file`. Those that are asked for in one tick share a pass. */
export type Reader = <State>(
  client: ReaderClient,
  reducer: Reducer<State>,
  file?: string,
) => Promise<Reduced<State>>;

/** A reducer's state, and while that is partial, the scan that is completing it. */
interface Answer {
  state: unknown;
  scan: Promise<void> | null;
}

/** The one reader of a refresh. It touches no file until it is asked. */
export function openReader({ path, format, saved, scans, allowance, unguarded }: ReaderOptions): Reader {
  const waiting = new Map<string, ReadRequest[]>();
  const asked = new Map<string, Promise<Answer>>();
  const spent = new Map<string, number>();

  function allowanceFor(target: string): Allowance {
    if (target === path) return allowance;
    let left = allowance.bytes;
    for (const [other, bytes] of spent) if (other !== target) left = Math.max(0, left - bytes);
    return { bytes: left, afreshBytes: left };
  }

  function readWithinAllowance(file: TranscriptFile, target: string, requests: ReadRequest[]): void {
    // A session can have hundreds of finished subagents, and opening each would cost more than the refresh.
    const checkpoints = openCheckpoints(file, saved, target !== path);
    const others = requests.filter((request) => !scans.isCatchingUp(request));
    for (const request of requests.filter(scans.isCatchingUp))
      request.resolve({ state: checkpoints.load(request)?.state, partial: true });
    const pass = passOver(file, others, { checkpoints, allowance: allowanceFor(target) });
    let step = pass.next();
    while (!step.done) step = pass.next();
    spent.set(target, Math.max(step.value, spent.get(target) ?? 0));
  }

  function flush(): void {
    for (const [target, requests] of waiting) {
      waiting.delete(target);
      let file: TranscriptFile | null = null;
      try {
        file = openTranscriptFile(target, format);
        if (file) readWithinAllowance(file, target, requests);
        else for (const request of requests) request.resolve(null);
      } catch (error) {
        for (const request of requests) request.reject(error);
      } finally {
        file?.close();
      }
    }
  }

  function read(question: Omit<ReadRequest, 'resolve' | 'reject'>, target: string): Promise<Answer> {
    return new Promise((resolve, reject) => {
      const request: ReadRequest = {
        ...question,
        reject,
        resolve: (result) =>
          resolve({
            state: result?.state,
            scan: result?.partial ? scans.catchUp(request, target, saved) : null,
          }),
      };
      scans.rethrow(request);
      if (waiting.size === 0) void Promise.resolve().then(flush);
      waiting.set(target, [...(waiting.get(target) ?? []), request]);
    });
  }

  return async <State>(
    client: ReaderClient,
    reducer: Reducer<State>,
    file?: string,
  ): Promise<Reduced<State>> => {
    const { supervise, lend, skipsEarlierTurns } = client;
    const initial = (): State => supervise(() => reducer.initial());
    const target = file ?? path;
    if (target === null) return { state: initial(), partial: false };
    client.onRead(target);
    const { name, version, scope } = reducer;
    const key = `reducer-${fingerprint([client.identify(reducer), skipsEarlierTurns, name, version, scope, target].join('\n'))}`;
    // One request for each checkpoint, or its state would take every step twice.
    const answer =
      asked.get(key) ?? unguarded(() => read({ key, reducer, supervise, lend, skipsEarlierTurns }, target));
    asked.set(key, answer);
    const { state, scan } = await answer;
    if (scan) client.onPartial(scan);
    // What is kept under this key came from this reducer, which the checker cannot follow.
    return { state: state === undefined ? initial() : lend(state as State), partial: scan !== null };
  };
}
