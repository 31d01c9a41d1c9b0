import { parse } from 'node:path';
import { Worker } from 'node:worker_threads';
import { tryTo } from '@statusline-kit/core/errors';
import { HARD_LIMIT_MS, killTree } from '@statusline-kit/core/processes';
import { workerIn } from '../protocol';
import { type FromWorker, MAX_GROWTH_BYTES, type Offence, SHARED, type ToWorker } from '../threads';

const SAMPLE_MS = 25;
/** Between frames, a timer that a segment left can still block. */
const IDLE_SAMPLE_MS = 2000;
/** However small the budget, a segment may hold the thread this long, as loading a library can. */
const MIN_BLOCKING_MS = 200;
/** Our own code is given longer: it may be compiling a config on a busy machine. */
const HUNG_MS = 5000;
/** V8's default lets short-lived objects take 48 MiB before it collects them. */
const YOUNG_GENERATION_MB = 3;

export interface ThreadEvents {
  onFrame(output: string): void;
  /** A program has started or ended, and these are running. */
  onChildren(pids: number[]): void;
  /** The thread has ended. `fault` is `null` when it asked to, and has owner 0 when no segment is to blame. */
  onEnd(fault: (Omit<Offence, 'at'> & { error?: unknown }) | null): void;
}

/** One worker thread, watched from outside. */
export interface Thread {
  send(message: ToWorker): void;
  /** Ends it, and the programs that it started, with no event. */
  end(): void;
}

export function startThread({ onFrame, onChildren, onEnd }: ThreadEvents): Thread {
  const shared = new Int32Array(new SharedArrayBuffer(4 * Object.keys(SHARED).length));
  const read = (place: keyof typeof SHARED): number => Atomics.load(shared, SHARED[place]);
  const worker = new Worker(workerIn(__dirname), {
    workerData: shared,
    resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB },
  });
  /** The programs that are running, each with the time at which it started. */
  const children = new Map<number, number>();
  /** How long each owner has been seen running since the worker last answered a ping. */
  const heldMs = new Map<number, number>();
  let pulse = -1;
  let leastBytes = Infinity;
  let isDrawing = false;
  let isOver = false;
  let timer: NodeJS.Timeout | undefined;
  const idleTimer = setInterval(sample, IDLE_SAMPLE_MS);

  function sampleSoon(): void {
    clearTimeout(timer);
    timer = setTimeout(sample, SAMPLE_MS);
  }

  function kill(pid: number): void {
    children.delete(pid);
    // A child that a segment started by itself may lead no group.
    void killTree(pid).then(() => tryTo(() => process.kill(pid, 'SIGKILL')));
  }

  function end(): void {
    isOver = true;
    clearInterval(idleTimer);
    clearTimeout(timer);
    for (const pid of children.keys()) kill(pid);
    onChildren([]);
    void worker.terminate();
  }

  function endWith(fault: Parameters<typeof onEnd>[0]): void {
    if (isOver) return;
    end();
    onEnd(fault);
  }

  /** Time is counted in samples, so a process that was suspended or starved accuses nobody. */
  function sample(): void {
    const owner = read('running');
    const isSuspect = isDrawing || owner !== 0;
    if (read('pulse') !== pulse || !isSuspect) heldMs.clear();
    if (heldMs.size === 0 && isSuspect) {
      pulse = read('pulse');
      worker.postMessage({ kind: 'ping' } satisfies ToWorker);
    }
    if (isSuspect) heldMs.set(owner, (heldMs.get(owner) ?? -SAMPLE_MS) + SAMPLE_MS);
    if (isSuspect) sampleSoon();

    for (const [pid, since] of children) if (performance.now() - since > HARD_LIMIT_MS + 1000) kill(pid);
    const bytes = process.memoryUsage.rss();
    leastBytes = Math.min(leastBytes, bytes);
    const limitMs = Math.max(read('budgetMs'), owner === 0 ? HUNG_MS : MIN_BLOCKING_MS);
    if (bytes - leastBytes > MAX_GROWTH_BYTES) endWith({ owner, kind: 'memory' });
    else if ((heldMs.get(owner) ?? 0) >= limitMs) endWith({ owner, kind: 'blocked' });
  }

  worker.on('message', (message: FromWorker) => {
    if (message.kind === 'child') {
      if (!message.isRunning) children.delete(message.pid);
      else if (isOver) kill(message.pid);
      else children.set(message.pid, performance.now());
      onChildren([...children.keys()]);
    } else if (message.kind === 'hungry') {
      endWith({ owner: message.owner, kind: 'memory' });
    } else if (message.kind === 'chdir') {
      tryTo(() => process.chdir(message.folder));
      Atomics.add(shared, SHARED.moves, 1);
      Atomics.notify(shared, SHARED.moves);
    } else if (message.kind === 'idle') {
      if (!isDrawing) tryTo(() => process.chdir(parse(__dirname).root));
    } else if (message.kind === 'zone') {
      if (message.zone === undefined) delete process.env.TZ;
      else process.env.TZ = message.zone;
      endWith(null);
    } else if (message.kind === 'done') {
      endWith(null);
    } else if (!isOver) {
      isDrawing = false;
      heldMs.clear();
      clearTimeout(timer);
      onFrame(message.output);
    }
  });
  worker.on('error', (error) => endWith({ owner: read('running'), kind: 'crashed', error }));
  worker.on('exit', () => endWith({ owner: read('running'), kind: 'crashed' }));

  return {
    send(message) {
      worker.postMessage(message);
      isDrawing = true;
      if (heldMs.size === 0) sampleSoon();
    },
    end,
  };
}
