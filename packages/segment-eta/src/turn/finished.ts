import { hashOf } from './hash';
import { asksPerson } from './tools';
import { ownWorkMs, type Trace } from './trace';

/** A turn that ran to its end. */
export interface FinishedTurn {
  startedAt: number;
  /** From the first message's id. With `startedAt`, it is the same in every copy that a fork or resume makes. */
  mark: number;
  workS: number;
  calls: number;
  /** The turn's length without its gaps over 90 s, for the published method. */
  shortGapsS: number;
  skill: string | null;
}

/** The turn as history keeps it, if it were to end here. `null` when that would not give its true length. */
export function finishedTurn(trace: Trace | null, waitedMs = 0): FinishedTurn | null {
  if (!trace?.firstMessage || trace.clock.stalled || trace.headless) return null;
  const handedOver = trace.recent[0] && asksPerson(trace.recent[0]) && trace.message?.hasCall;
  if (!trace.answered && !handedOver) return null;
  return {
    startedAt: trace.startedAt,
    mark: hashOf(trace.firstMessage),
    workS: Math.round(ownWorkMs(trace, trace.clock.at, waitedMs) / 100) / 10,
    calls: trace.calls,
    shortGapsS: Math.round(trace.clock.shortGapsMs / 100) / 10,
    skill: trace.skill,
  };
}

export function idOf({ startedAt, mark }: FinishedTurn): string {
  return `${startedAt}-${mark}`;
}
