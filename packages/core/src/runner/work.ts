import type { Exec } from '../api/context';
import { type Children, type ExecDefaults, openChildren } from './exec';
import { HARD_LIMIT_MS } from './processes';

export class Overran extends Error {
  constructor() {
    super(`it was given up after ${HARD_LIMIT_MS / 1000} s`);
  }
}

/** Thrown in place of the result of work that its runner stopped. That is no fault of the segment's. */
export class Stopped extends Error {}

/** One run of a `load` and of what it starts. When that is over, its signal aborts and its programs are killed. */
export interface Work {
  slotId: string;
  /** On the clock of `performance.now`. */
  startedMs: number;
  exec: Exec;
  signal(): AbortSignal;
  /** Keeps the work open until `task` settles. Rejects if the work is ended first. */
  hold<T>(task: () => T | Promise<T>): Promise<T>;
  end(reason: Error): void;
}

/** The work is in `underWay` for as long as it holds a task. */
export function openWork(slotId: string, defaults: ExecDefaults, underWay: Set<Work>): Work {
  const waiting = new Set<(reason: Error) => void>();
  let children: Children | undefined;
  let controller: AbortController | undefined;
  let timer: NodeJS.Timeout | undefined;

  function finish(): void {
    waiting.clear();
    underWay.delete(work);
    clearTimeout(timer);
    children?.killAll();
    controller?.abort();
  }

  const work: Work = {
    slotId,
    startedMs: performance.now(),
    exec(...call) {
      children ??= openChildren(defaults);
      return children.exec(...call);
    },
    signal() {
      controller ??= new AbortController();
      return controller.signal;
    },
    hold: (task) =>
      new Promise((resolve, reject) => {
        if (waiting.size === 0) timer = setTimeout(() => work.end(new Overran()), HARD_LIMIT_MS);
        underWay.add(work);
        waiting.add(reject);
        void (async () => task())()
          .then(resolve, reject)
          .then(() => waiting.delete(reject) && waiting.size === 0 && finish());
      }),
    end(reason) {
      for (const reject of waiting) reject(reason);
      finish();
    },
  };
  return work;
}
