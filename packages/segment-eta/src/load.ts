import type { Context, HostStatus, Reduced, Session, Turn } from '@statusline-kit/core';
import { type EtaData, IDLE, type JobData } from './data';
import { nextCalm, startCalm } from './display/calm';
import { progressOf } from './display/progress';
import { consultJobs, consultTurns } from './history/consult';
import { keep } from './history/keep';
import type { Finished } from './history/read';
import { finishedJob } from './job/finished';
import { crewOf, isAtWork, jobOf, type WholeJob } from './job/job';
import { nextJobWaits } from './job/waits';
import { recall, remember, type TurnMemory, worthKeeping } from './memory';
import { type Moment, momentAt } from './model/moment';
import type { EtaOptions } from './options';
import { type Conversation, conversationReducer } from './turn/conversation';
import { finishedTurn } from './turn/finished';
import { ownWorkMs, type Trace } from './turn/trace';
import { nextWaits } from './turn/waits';

type EtaContext = Context<EtaOptions>;

const tenths = (seconds: number): number => Math.round(seconds * 10) / 10;

/** While a long session is first being read, its latest turn alone gives nearly the same estimate. */
const latestTurnReducer = { ...conversationReducer, name: 'latest-turn', scope: 'turn' } as const;

/** It falls back in step with the session's model, so that the two share one pass over the latest turn. */
async function readConversation({
  transcript,
}: EtaContext): Promise<Reduced<Conversation> & { isWhole: boolean }> {
  const whole = await transcript.reduce(conversationReducer);
  return { ...(whole.partial ? await transcript.reduce(latestTurnReducer) : whole), isWhole: !whole.partial };
}

async function whileRunning(
  context: EtaContext,
  seen: Moment,
  memory: TurnMemory | null,
): Promise<{ figures: Partial<EtaData>; memory: TurnMemory }> {
  const { now, host } = context;
  const { clock, startedAt } = seen.trace;
  const waits = nextWaits(memory?.waits ?? null, clock, host.status(), now);
  const moment = {
    ...seen,
    elapsedS: Math.max(0, tenths(seen.elapsedS - waits.totalMs / 1000)),
    silenceS: Math.max(0, Math.min(seen.silenceS, (now - waits.endedAt) / 1000)),
  };
  const { estimate, samples } = await consultTurns(context, moment);
  const reading = {
    workMs: moment.elapsedS * 1000,
    estimate,
    progress: progressOf(moment, estimate),
    totalSteps: moment.steps?.total ?? 0,
  };
  const calm = memory ? nextCalm(memory.calm, reading) : startCalm(reading);
  const kept = worthKeeping(memory, { startedAt, waits, calm });
  const figures = {
    elapsedS: moment.elapsedS,
    progress: Math.round(kept.calm.progress * 10_000) / 10_000,
    remainingS: tenths(estimate.remainingS),
    lowS: tenths(estimate.lowS),
    highS: tenths(estimate.highS),
    shown: kept.calm.shown,
    samples,
  };
  return { figures, memory: kept };
}

function afterwards({ state, endedAt }: Turn, trace: Trace | null, waitedMs: number): Partial<EtaData> {
  return {
    ...(state === 'done' && { progress: 1, remainingS: 0, lowS: 0, highS: 0 }),
    elapsedS: trace && tenths(ownWorkMs(trace, endedAt ?? trace.clock.at, waitedMs) / 1000),
    endedAt,
  };
}

async function jobDataOf(
  context: EtaContext,
  job: WholeJob | null,
  turn: EtaData & Pick<Turn, 'startedAt'>,
): Promise<JobData> {
  const { state, elapsedS, remainingS, startedAt, endedAt } = turn;
  if (!job) return { ...IDLE.job, state, elapsedS, remainingS, startedAt, endedAt };
  const count = (...states: string[]): number =>
    job.members.filter((each) => states.includes(each.state)).length;
  const running = count('running');
  const usualS = running > 0 ? await consultJobs(context, job) : null;
  return {
    state: running > 0 ? 'running' : state,
    elapsedS: job.elapsedS,
    // A job does not end before its turn does.
    remainingS: running > 0 ? usualS && tenths(Math.max(usualS, remainingS ?? 0)) : remainingS,
    crew: job.crew,
    total: job.members.length,
    running,
    done: count('done'),
    failed: count('failed', 'stopped'),
    unknown: count('unknown'),
    startedAt: job.startedAt,
    endedAt: job.endedAt,
  };
}

/** What the conversation has finished, less the waits that only the refreshes of this window have seen. */
function finishedBy(
  conversation: Conversation,
  session: Session,
  turnMemory: TurnMemory | null,
  jobWaitedMs: number,
): Finished {
  const { trace, earlier, earlierJobs } = conversation;
  const isOver = session.turn?.state !== 'running';
  const waitedMs = turnMemory && turnMemory.startedAt === trace?.startedAt ? turnMemory.waits.totalMs : 0;
  return {
    turns: earlier.concat((isOver && finishedTurn(trace, waitedMs)) || []),
    jobs: earlierJobs.concat((isOver && finishedJob(conversation, session, jobWaitedMs)) || []),
  };
}

/** The host's status follows the end of a turn by up to this much. */
const LAG_MS = 1500;

function isBusyAfter(endedAt: number | null, status: HostStatus | null, now: number): boolean {
  return status?.state === 'busy' && endedAt !== null && now > endedAt + LAG_MS;
}

export async function load(context: EtaContext): Promise<EtaData | null> {
  const { transcript, host } = context;
  const [{ state: session }, latest, { state: conversation, partial, isWhole }] = await Promise.all([
    transcript.session(),
    transcript.turn(),
    readConversation(context),
  ]);
  if (latest.partial || partial) return null;
  const { turn, compacting } = session;
  if (!turn) return { ...IDLE, compacting, busy: compacting };

  // Once all is at rest the clock changes nothing, and a load that does not read it need not run again.
  const isAtRest = !isAtWork(session) && host.status()?.state !== 'busy';
  const now = isAtRest && turn.endedAt !== null ? turn.endedAt : context.now;
  const saved = recall(context, isAtRest ? Infinity : now);
  const jobWaits = nextJobWaits(saved.job, session, host.status(), now);
  const waitedMs = jobWaits?.totalMs ?? 0;
  const isRunning = turn.state === 'running';
  if (isWhole) await keep(context, finishedBy(conversation, session, saved.turn, waitedMs), !isRunning);

  const memory = saved.turn?.startedAt === conversation.trace?.startedAt ? saved.turn : null;
  const moment = momentAt(conversation, session.tasks, now);
  const running = isRunning && moment ? await whileRunning(context, moment, memory) : null;
  if (isAtWork(session)) remember(context, saved, { turn: running?.memory ?? memory, job: jobWaits });
  const data: EtaData = {
    ...IDLE,
    state: turn.state,
    calls: turn.calls,
    compacting,
    steps: moment?.steps ?? null,
    waiting: session.waiting !== null && isAtWork(session),
    ...(isRunning ? running?.figures : afterwards(turn, conversation.trace, memory?.waits.totalMs ?? 0)),
  };
  const turnEndedAt = isRunning ? null : (turn.endedAt ?? now);
  const job = jobOf(conversation, session, { turnEndedAt, now, waitedMs });
  const agents = job?.members.filter((each) => each.state === 'running' && crewOf(each) === 'agent') ?? [];
  const jobData = await jobDataOf(context, job, { ...data, startedAt: turn.startedAt });
  return {
    ...data,
    busy: jobData.state !== 'running' && (compacting || isBusyAfter(jobData.endedAt, host.status(), now)),
    backgroundAgents: isRunning ? 0 : agents.length,
    job: jobData,
  };
}
