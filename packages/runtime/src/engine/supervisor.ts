import { setTimeout as sleep } from 'node:timers/promises';
import { FRAMEWORK, recordError, tryTo } from '@statusline-kit/core/errors';
import { type FrameRequest, lastResort } from '../protocol';
import { openOffences } from './offences';
import { startThread, type Thread, type ThreadEvents } from './thread';

/** The time that a worker gets to save its checkpoints. */
const STOP_MS = 1000;
/** A request that has cost this many workers, with no segment to blame, gets the last resort. */
const MAX_LOSSES = 2;

const UNEXPLAINED = {
  blocked: 'the engine hung, outside any segment',
  memory: 'the engine ran out of memory',
  crashed: "the engine's worker ended",
};

interface Order {
  request: FrameRequest;
  isResident: boolean;
  losses: number;
  resolve(output: string): void;
}

/** Has frames drawn in a worker, one at a time. A worker that is lost is replaced, and the frame is drawn again. */
export interface Supervisor {
  /** Starts the worker ahead of the first request. */
  start(): void;
  draw(request: FrameRequest, isResident: boolean): Promise<string>;
  close(): Promise<void>;
}

export function openSupervisor(state: string, onChildren: ThreadEvents['onChildren']): Supervisor {
  const offences = openOffences();
  const orders: Order[] = [];
  let thread: Thread | undefined;
  let onClosed: (() => void) | undefined;

  function sendNext(): void {
    const [order] = orders;
    if (!order || onClosed) return;
    const { request, isResident } = order;
    // At every request, since a folder can be removed and made again under the same name.
    tryTo(() => process.chdir(request.cwd));
    thread ??= startThread(events);
    thread.send({ kind: 'draw', request, isResident, offences: offences.inForce() });
  }

  const events: ThreadEvents = {
    onChildren,
    onFrame(output) {
      orders.shift()?.resolve(output);
      sendNext();
    },
    onEnd(fault) {
      thread = undefined;
      onClosed?.();
      const [order] = orders;
      const isKnown = offences.inForce().some(({ owner }) => owner === fault?.owner);
      if (fault?.owner && !isKnown) {
        offences.add(fault.owner, fault.kind);
      } else if (fault) {
        recordError(state, FRAMEWORK, fault.error ?? UNEXPLAINED[fault.kind]);
        if (order && ++order.losses >= MAX_LOSSES) orders.shift()?.resolve(lastResort(order.request));
      }
      sendNext();
    },
  };

  return {
    start() {
      thread ??= startThread(events);
    },
    draw: (request, isResident) =>
      new Promise((resolve) => {
        if (orders.push({ request, isResident, losses: 0, resolve }) === 1) sendNext();
      }),
    async close() {
      const closed = new Promise<void>((resolve) => {
        onClosed = resolve;
      });
      thread?.send({ kind: 'stop' });
      // A worker that was told to load one slot may be blocked by it, and has nothing to save.
      if (thread && !orders[0]?.request.only) await Promise.race([closed, sleep(STOP_MS)]);
      thread?.end();
    },
  };
}
