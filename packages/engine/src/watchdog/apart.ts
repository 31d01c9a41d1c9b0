import type { Context } from '@statusline-kit/core';
import type { Guard } from '@statusline-kit/core/internal';
import { type NewEngine, startEngine } from '../connection';
import { buildIn, type FrameRequest } from '../protocol';

/** Loads that block. Each runs in a private engine, where it holds up nobody and still has its caches. */
export interface Apart {
  load(slotId: string, request: FrameRequest, context: Context): Promise<unknown>;
  /** Ends the engines of all other slots, and resolves when they are gone. */
  keepOnly(slotIds: readonly string[]): Promise<unknown>;
}

export function openApart(guard: Guard): Apart {
  const engines = new Map<string, NewEngine>();

  async function end(slotId: string): Promise<void> {
    const engine = engines.get(slotId);
    engines.delete(slotId);
    await engine?.kill();
  }

  async function load(slotId: string, request: FrameRequest, { signal }: Context): Promise<unknown> {
    const engine = engines.get(slotId) ?? startEngine({ faults: [] });
    engines.set(slotId, engine);
    const giveUp = (): void => void end(slotId);
    signal.addEventListener('abort', giveUp);
    const answer = await engine.ask({
      kind: 'draw',
      build: buildIn(__dirname),
      request: { ...request, isFirstLine: false, json: true, only: slotId },
    });
    if (answer.kind !== 'frame') throw new Error('it ended the process that it ran in');
    signal.removeEventListener('abort', giveUp);
    const [report]: { data: unknown; error?: string }[] = JSON.parse(answer.output).segments;
    if (report?.error !== undefined) throw new Error(report.error);
    return report?.data;
  }

  return {
    load: (...call) => guard.unguarded(() => load(...call)),
    keepOnly: (slotIds) => Promise.all([...engines.keys()].filter((id) => !slotIds.includes(id)).map(end)),
  };
}
