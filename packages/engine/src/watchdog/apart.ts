import { oneAtATime, type Slot } from '@statusline-kit/core/internal';
import type { KnownHost } from '@statusline-kit/hosts';
import { type NewEngine, startEngine } from '../connection';
import { buildIn, type ClientRequest } from '../protocol';
import type { Watchdog } from './watchdog';

/** Loads that block. Each runs in a private engine, where it holds up nobody and still has its caches. */
export interface Apart {
  /** What stands in for a slot's `load`. */
  loadOf(slotId: string, request: ClientRequest): Slot['load'];
  /** Ends the engines of all other slots, and resolves when they are gone. */
  keepOnly(slotIds: readonly string[]): Promise<unknown>;
}

interface Report {
  status: string;
  data: unknown;
  pending?: boolean;
  error?: string;
}

export function openApart(watchdog: Watchdog, host: KnownHost): Apart {
  const engines = new Map<string, { engine: NewEngine; inTurn: ReturnType<typeof oneAtATime> }>();

  async function end(slotId: string): Promise<void> {
    const engine = engines.get(slotId)?.engine;
    engines.delete(slotId);
    await engine?.kill();
  }

  async function ask(
    slotId: string,
    request: ClientRequest,
    signal: AbortSignal,
  ): Promise<Report | undefined> {
    const known = engines.get(slotId) ?? {
      engine: startEngine({ host: host.name, faults: [], within: watchdog.folder }),
      inTurn: oneAtATime(),
    };
    engines.set(slotId, known);
    const giveUp = (): void => void end(slotId);
    signal.addEventListener('abort', giveUp);
    // After a `cd` or `/clear`, the load for the old place may still be running.
    const answer = await known.inTurn(() =>
      known.engine.ask({
        kind: 'draw',
        build: buildIn(__dirname),
        request: { ...request, isFirstLine: false, json: true, only: slotId },
      }),
    );
    if (answer.kind !== 'frame') throw new Error('it ended the process that it ran in');
    signal.removeEventListener('abort', giveUp);
    return JSON.parse(answer.output).segments[0];
  }

  return {
    loadOf:
      (slotId, request) =>
      async ({ signal }, marks) => {
        const report = await watchdog.unguarded(() => ask(slotId, request, signal));
        if (report?.error !== undefined) throw new Error(report.error);
        Object.assign(marks, { isStale: report?.status === 'stale', isPending: report?.pending === true });
        return report?.data;
      },
    keepOnly: (slotIds) => Promise.all([...engines.keys()].filter((id) => !slotIds.includes(id)).map(end)),
  };
}
