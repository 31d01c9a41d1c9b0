import type { Context, HostStatus, Reduced, Session, Turn } from '@statusline-kit/core';
import { type EtaData, type Figures, IDLE, type JobData } from './data';
import { keep } from './history/keep';
import type { Finished } from './history/read';
import { finishedJob } from './job/finished';
import { crewOf, isAtWork, isWorking, jobOf, type WholeJob } from './job/job';
import { reportDueBy } from './job/report';
import { nextJobWaits } from './job/waits';
import { recall, remember, type TurnMemory } from './memory';
import { momentAt } from './model/moment';
import type { EtaOptions } from './options';
import { outlookOf, tenths } from './outlook';
import { type Conversation, conversationReducer } from './turn/conversation';
import { finishedTurn } from './turn/finished';
import { ownWorkMs, type Trace } from './turn/trace';

type EtaContext = Context<EtaOptions>;

/** While a long session is first being read, its latest turn alone gives nearly the same estimate. */
const latestTurnReducer = { ...conversationReducer, name: 'latest-turn', scope: 'turn' } as const;

/** It falls back in step with the session's model, so that the two share one pass over the latest turn. */
async function readConversation({
  transcript,
}: EtaContext): Promise<Reduced<Conversation> & { isWhole: boolean }> {
  const whole = await transcript.reduce(conversationReducer);
  return { ...(whole.partial ? await transcript.reduce(latestTurnReducer) : whole), isWhole: !whole.partial };
}

/** The waits in the turn that only the refreshes of this window have seen. */
function waitedMsIn(trace: Trace | null, memory: TurnMemory | null): number {
  return memory && memory.startedAt === trace?.startedAt ? memory.waits.totalMs : 0;
}

function afterwards(
  { state, endedAt }: Turn,
  trace: Trace | null,
  memory: TurnMemory | null,
): Partial<EtaData> {
  const waitedMs = waitedMsIn(trace, memory);
  return {
    ...(state === 'done' && { progress: 1, remainingS: 0, lowS: 0, highS: 0 }),
    elapsedS: trace && tenths(ownWorkMs(trace, endedAt ?? trace.clock.at, waitedMs) / 1000),
    endedAt,
  };
}

/** `running` holds the job's figures while it runs. Afterwards it ends as its last turn did. */
function jobDataOf(
  job: WholeJob | null,
  turn: EtaData & Pick<Turn, 'startedAt'>,
  running: Figures | null,
): JobData {
  const { state, elapsedS, progress, remainingS, lowS, highS, shown, startedAt, endedAt } = turn;
  const figures = running ?? { progress, remainingS, lowS, highS, shown };
  if (!job) return { ...IDLE.job, ...figures, state, elapsedS, startedAt, endedAt };
  const count = (...states: string[]): number =>
    job.members.filter((each) => states.includes(each.state)).length;
  return {
    ...figures,
    state: running ? 'running' : state,
    elapsedS: job.elapsedS,
    crew: job.crew,
    total: job.members.length,
    running: count('running'),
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
  const waitedMs = waitedMsIn(trace, turnMemory);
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

  const dueBy = reportDueBy(conversation.session, session);
  const isReportDue = dueBy !== null && context.now < dueBy;
  const isJobRunning = isAtWork(session) || isReportDue;
  // Once all is at rest the clock changes nothing, and a load that does not read it need not run again.
  const isAtRest = !isJobRunning && host.status()?.state !== 'busy';
  const now = isAtRest && turn.endedAt !== null ? turn.endedAt : context.now;
  const saved = recall(context, isAtRest ? Infinity : now);
  const jobWaits = nextJobWaits(saved.jobWaits, session, host.status(), now);
  const waitedMs = jobWaits?.totalMs ?? 0;
  const isRunning = turn.state === 'running';
  if (isWhole) await keep(context, finishedBy(conversation, session, saved.turn, waitedMs), !isRunning);

  const turnEndedAt = isRunning ? null : (turn.endedAt ?? now);
  const job = jobOf(conversation, session, { turnEndedAt, now, waitedMs, isReportDue });
  const moment = momentAt(conversation, session, now);
  const outlook = isJobRunning ? await outlookOf(context, { session, moment, job }, saved) : null;
  if (outlook) remember(context, saved, { ...outlook.memory, jobWaits });
  const data: EtaData = {
    ...IDLE,
    state: turn.state,
    calls: turn.calls,
    failure: turn.failure,
    compacting,
    steps: moment?.steps ?? null,
    waiting: session.waiting !== null && isAtWork(session),
    finishing: outlook?.finishing ?? false,
    ...(isRunning ? outlook?.turn : afterwards(turn, conversation.trace, saved.turn)),
  };
  const agents = job?.members.filter((each) => isWorking(each) && crewOf(each) === 'agent') ?? [];
  const jobData = jobDataOf(job, { ...data, startedAt: turn.startedAt }, outlook?.job ?? null);
  return {
    ...data,
    busy: jobData.state !== 'running' && (compacting || isBusyAfter(jobData.endedAt, host.status(), now)),
    backgroundAgents: isRunning ? 0 : agents.length,
    job: jobData,
  };
}
