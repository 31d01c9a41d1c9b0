import type { Env, Files, Host, Store } from '../api/context';
import type { Reduced, Reducer, Reply, Transcript } from '../api/transcript';
import { type Reading, readSession } from '../session/read';
import { judgeReply, replyReducer } from '../session/reply';
import type { Derive } from '../state/derive';
import { fingerprint } from '../state/fingerprint';
import { openCheckpoints } from './checkpoint';
import type { LiveShelf } from './checkpoint-store';
import type { ReadRequest } from './cursor';
import { openTranscriptFile, type TranscriptFile } from './file';
import { passOver } from './pass';
import type { Scans } from './scans';
import { subagentFilesOf } from './subagents';

export interface ReaderOptions {
  /** The session's transcript. */
  path: string | null;
  /** The model that stdin names. */
  model: string | null;
  shelf: LiveShelf;
  scans: Scans;
  files: Files;
  derive: Derive;
  env: Env;
  host: Host;
  now: number;
  /** Where the session's model keeps what only the host's status has shown. */
  store: Store;
  /** What one refresh may parse. The session's own transcript has first call on it. */
  allowanceBytes: number;
  /** Wraps the reading, which all segments share, so that it is not held against whichever asked first. */
  unguarded<T>(run: () => T): T;
}

/** A segment's `load`, as the reader sees it. */
export interface ReaderClient {
  /** Namespaces its reducers. */
  name: string;
  /** Wraps its reducer steps, a batch at a time, and throws if they loop. */
  supervise<T>(run: () => T): T;
  /** Makes a state or an event, which the reader goes on using, safe to give it. */
  lend<T>(state: T): T;
  /** It was given a partial result, which this scan is completing. */
  onPartial(scan: Promise<void>): void;
}

export interface Reader {
  transcriptFor(client: ReaderClient): Transcript;
}

/** A reducer's state, and while that is partial, the scan that is completing it. */
interface Answer<State> {
  state: State;
  scan: Promise<void> | null;
}

/** The one reader of a refresh. It touches no file until a segment asks. */
export function openReader(options: ReaderOptions): Reader {
  const { path, model, shelf, scans, files, derive, env, host, now, store, allowanceBytes, unguarded } =
    options;
  const waiting = new Map<string, ReadRequest[]>();
  const asked = new Map<string, Promise<Answer<unknown>>>();
  const spent = new Map<string, number>();
  const sessionScans: Promise<void>[] = [];
  let reading: Promise<Reading> | undefined;

  function allowanceFor(target: string): number {
    let left = allowanceBytes;
    if (target !== path) for (const [other, bytes] of spent) if (other !== target) left -= bytes;
    return Math.max(0, left);
  }

  function readWithinAllowance(file: TranscriptFile, target: string, requests: ReadRequest[]): void {
    // A session can have hundreds of finished subagents, and opening each would cost more than the refresh.
    const checkpoints = openCheckpoints(file, shelf, target !== path);
    const others = requests.filter((request) => !scans.isCatchingUp(request));
    for (const request of requests.filter(scans.isCatchingUp))
      request.resolve({ state: checkpoints.load(request)?.state, partial: true });
    const pass = passOver(file, others, { checkpoints, allowanceBytes: allowanceFor(target) });
    let step = pass.next();
    while (!step.done) step = pass.next();
    spent.set(target, Math.max(step.value, spent.get(target) ?? 0));
  }

  function flush(): void {
    for (const [target, requests] of waiting) {
      waiting.delete(target);
      let file: TranscriptFile | null = null;
      try {
        file = openTranscriptFile(target);
        if (file) readWithinAllowance(file, target, requests);
        else for (const request of requests) request.resolve(null);
      } catch (error) {
        for (const request of requests) request.reject(error);
      } finally {
        file?.close();
      }
    }
  }

  function read(question: Omit<ReadRequest, 'resolve' | 'reject'>, target: string): Promise<Answer<unknown>> {
    return new Promise((resolve, reject) => {
      const request: ReadRequest = {
        ...question,
        reject,
        resolve: (result) =>
          resolve({
            state: result?.state,
            scan: result?.partial ? scans.catchUp(request, target, shelf) : null,
          }),
      };
      scans.rethrow(request);
      if (waiting.size === 0) void Promise.resolve().then(flush);
      waiting.set(target, [...(waiting.get(target) ?? []), request]);
    });
  }

  async function reduce<State>(
    client: ReaderClient,
    reducer: Reducer<State>,
    target: string | null,
  ): Promise<Reduced<State>> {
    const { name, supervise, lend } = client;
    const initial = (): State => supervise(() => reducer.initial());
    if (target === null) return { state: initial(), partial: false };
    const key = `reducer-${fingerprint([name, reducer.name, reducer.version, reducer.scope, target].join('\n'))}`;
    // One request for each checkpoint, or its state would take every step twice.
    const answer = asked.get(key) ?? unguarded(() => read({ key, reducer, supervise, lend }, target));
    asked.set(key, answer);
    const { state, scan } = await answer;
    if (scan) client.onPartial(scan);
    // What is kept under this key came from this reducer, which the checker cannot follow.
    return { state: state === undefined ? initial() : lend(state as State), partial: scan !== null };
  }

  /** Our own reducers, which all segments share. */
  const core: ReaderClient = {
    name: '',
    supervise: (run) => run(),
    lend: (state) => state,
    onPartial: (scan) => sessionScans.push(scan),
  };

  async function replyFor(client: ReaderClient): Promise<Reply | null> {
    const asking = { ...core, onPartial: client.onPartial };
    const { state, partial } = await unguarded(() => reduce(asking, replyReducer(model), path));
    return state.reply && !partial ? client.lend(judgeReply(state.reply, model, host.status())) : null;
  }

  /** The session's model is worked out once, for all segments. */
  async function readingFor<Part extends 'turn' | 'session'>(
    client: ReaderClient,
    part: Part,
  ): Promise<Reading[Part]> {
    reading ??= unguarded(() =>
      readSession({
        reduce: (reducer, file) => reduce(core, reducer, file ?? path),
        path,
        files,
        derive,
        env,
        host,
        store,
        now,
      }),
    );
    const answer = (await reading)[part];
    for (const scan of sessionScans) client.onPartial(scan);
    return client.lend(answer);
  }

  return {
    transcriptFor: (client) => ({
      reduce: (reducer, file) => reduce(client, reducer, file ?? path),
      turn: () => readingFor(client, 'turn'),
      session: () => readingFor(client, 'session'),
      reply: () => replyFor(client),
      subagentFiles: () =>
        path === null ? [] : [...derive(`subagents ${path}`, (read) => subagentFilesOf(path, read))],
    }),
  };
}
