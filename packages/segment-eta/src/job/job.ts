import type { Job as Member, Session } from '@statusline-kit/core';
import type { Conversation } from '../turn/conversation';
import { waitedMsOf } from '../turn/trace';

export const CREWS = ['agent', 'workflow', 'teammate', 'mixed'] as const;

/** What works in the background of a job. Forked skills and remote work count as agents. */
export type Crew = (typeof CREWS)[number];

export function isCrew(value: unknown): value is Crew {
  return CREWS.some((crew) => crew === value);
}

/** A prompt's turn, with the work that it handed over and the turns that take in the results. */
export interface WholeJob {
  startedAt: number;
  /** `null` while a turn or a member runs. */
  endedAt: number | null;
  elapsedS: number;
  crew: Crew;
  members: Member[];
  /** When the last of them was known to have ended. `null` while one runs. */
  workersEndedAt: number | null;
  /** Of the job's first turn. */
  skill: string | null;
}

/** The prompt's own, and those of earlier prompts that were still at work when it came. */
function membersOf({ jobs, promptedAt }: Session): Member[] {
  return jobs.filter((job) => {
    // An agent that blocks its call is part of its turn.
    if (job.isOpenEnded || (job.backgroundId === null && job.callId !== null)) return false;
    if (job.state === 'running' || job.promptedAt === promptedAt) return true;
    return job.endedAt !== null && promptedAt !== null && job.endedAt > promptedAt;
  });
}

export function crewOf({ kind }: Member): Crew {
  return kind === 'workflow' || kind === 'teammate' ? kind : 'agent';
}

export function isWorking({ state }: Member): boolean {
  return state === 'running';
}

export function hasWorkers(session: Session): boolean {
  return membersOf(session).some(isWorking);
}

export function isAtWork(session: Session): boolean {
  return session.turn?.state === 'running' || hasWorkers(session);
}

/** When the earliest prompt was written whose work is part of the job. */
export function startOfJob(session: Session): number | null {
  const prompts = [session, ...membersOf(session)].flatMap(({ promptedAt }) => promptedAt ?? []);
  return prompts.length > 0 ? Math.min(...prompts) : null;
}

interface Times {
  /** `null` while the latest turn runs. */
  turnEndedAt: number | null;
  now: number;
  /** The waits on the person that the host's status has shown since the job began. */
  waitedMs: number;
  /** A worker's report is about to start another turn. */
  isReportDue?: boolean;
}

/** `null` when nothing has been handed over, so that the job is just the turn. */
export function jobOf(
  { trace, notes, idledAt }: Conversation,
  session: Session,
  times: Times,
): WholeJob | null {
  const { turnEndedAt, now, isReportDue } = times;
  const members = membersOf(session);
  const [crew, ...otherCrews] = new Set(members.map(crewOf));
  const startedAt = startOfJob(session);
  if (crew === undefined || startedAt === null) return null;
  const lastEnd = members.some(isWorking) ? null : Math.max(...members.map((each) => each.endedAt ?? 0));
  const endedAt =
    turnEndedAt === null || lastEnd === null || isReportDue ? null : Math.max(turnEndedAt, lastEnd);
  const latest = trace ? [{ ...trace, waitedMs: waitedMsOf(trace, turnEndedAt ?? now) }] : [];
  const turns = [...notes, ...latest].filter((turn) => turn.startedAt >= startedAt);
  // The transcript and the host's status show many of the same waits, so the two must not be added.
  const waitedMs = Math.max(
    times.waitedMs,
    turns.reduce((sum, turn) => sum + turn.waitedMs, 0),
  );
  return {
    startedAt,
    endedAt,
    elapsedS: Math.max(0, Math.round(((endedAt ?? now) - startedAt - waitedMs) / 100) / 10),
    crew: otherCrews.length > 0 ? 'mixed' : crew,
    members,
    workersEndedAt: lastEnd === null ? null : Math.max(lastEnd, idledAt),
    skill: turns.find((turn) => turn.startedAt === startedAt)?.skill ?? null,
  };
}
