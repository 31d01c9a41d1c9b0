import type { Files, Host, Store } from '../api/context';
import type { Reduced, Reducer, Transcript } from '../api/transcript';
import { type Reading, readSession } from '../session/read';
import { fingerprint } from '../state/fingerprint';
import type { Shelf } from '../state/shelf';
import { openCheckpoints } from './checkpoint';
import type { Job } from './cursor';
import { openTranscriptFile, type TranscriptFile } from './file';
import { runPass } from './pass';
import { subagentFilesOf } from './subagents';

export interface ReaderOptions {
  /** The session's transcript. */
  path: string | null;
  shelf: Shelf;
  files: Files;
  host: Host;
  now: number;
  /** Where the session's model keeps what only the host's status has shown. */
  store: Store;
  /** What one refresh may parse. The session's own transcript has first call on it. */
  allowanceBytes: number;
}

/** A segment's `load`, as the reader sees it. */
export interface ReaderClient {
  /** Namespaces its reducers. */
  name: string;
  /** Wraps its reducer steps, a batch at a time, and throws if they loop. */
  supervise<T>(run: () => T): T;
  /** It was given a partial result, and should be run again with no allowance. */
  onPartial(): void;
  /** What `turn()` told it will change at this time even if no file does. */
  reloadAt?(epochMs: number): void;
}

export interface Reader {
  transcriptFor(client: ReaderClient): Transcript;
}

/** The one reader of a refresh. It touches no file until a segment asks. */
export function openReader({ path, shelf, files, host, now, store, allowanceBytes }: ReaderOptions): Reader {
  const waiting = new Map<string | null, Job[]>();
  const spent = new Map<string | null, number>();
  let reading: Promise<Reading> | undefined;

  function allowanceFor(target: string | null): number {
    let left = allowanceBytes;
    if (target !== path) for (const [other, bytes] of spent) if (other !== target) left -= bytes;
    return Math.max(0, left);
  }

  function serve(target: string | null, jobs: Job[]): void {
    let file: TranscriptFile | null = null;
    try {
      file = target === null ? null : openTranscriptFile(target);
      if (file === null) {
        for (const job of jobs) job.resolve(null);
        return;
      }
      const bytes = runPass(file, jobs, {
        // A session can have hundreds of finished subagents, and opening each would cost more than the refresh.
        checkpoints: openCheckpoints(file, shelf, target !== path),
        allowanceBytes: allowanceFor(target),
      });
      spent.set(target, Math.max(bytes, spent.get(target) ?? 0));
    } catch (error) {
      for (const job of jobs) job.reject(error);
    } finally {
      file?.close();
    }
  }

  function flush(): void {
    const requests = [...waiting];
    waiting.clear();
    for (const [target, jobs] of requests) serve(target, jobs);
  }

  async function reduce<State>(
    { name, supervise }: Pick<ReaderClient, 'name' | 'supervise'>,
    reducer: Reducer<State>,
    target: string | null,
  ): Promise<Reduced<State>> {
    if (target !== null) files.stat(target);
    const key = `reducer-${fingerprint(`${name}\n${reducer.name}\n${target}`)}`;
    const result = await new Promise<Reduced<State> | null>((resolve, reject) => {
      if (waiting.size === 0) void Promise.resolve().then(flush);
      const job: Job<State> = { key, reducer, supervise, resolve, reject };
      waiting.set(target, [...(waiting.get(target) ?? []), job]);
    });
    // The background's checkpoint is then what tells the launcher that there is more to show.
    if (result?.partial) files.stat(shelf.path(key));
    return result ?? { state: supervise(() => reducer.initial()), partial: false };
  }

  async function readingFor(client: ReaderClient): Promise<Reading> {
    reading ??= readSession({
      reduce: (reducer) => reduce({ name: '', supervise: (run) => run() }, reducer, path),
      path,
      files,
      host,
      store,
      now,
    });
    const { session, changesAt } = await reading;
    if (session.partial) client.onPartial();
    if (changesAt !== null) client.reloadAt?.(changesAt);
    return reading;
  }

  return {
    transcriptFor: (client) => ({
      async reduce(reducer, file) {
        const result = await reduce(client, reducer, file ?? path);
        if (result.partial) client.onPartial();
        return result;
      },
      turn: async () => (await readingFor(client)).turn,
      session: async () => (await readingFor(client)).session,
      subagentFiles: () => (path === null ? [] : subagentFilesOf(path, files)),
    }),
  };
}
