import type { Context, Turn } from '@statusline-kit/core';
import { type EtaData, IDLE } from './data';
import { nextCalm, startCalm } from './display/calm';
import { progressOf } from './display/progress';
import { consultHistory } from './history/consult';
import { keepTurns } from './history/keep';
import { type Memory, recall, remember } from './memory';
import { type Moment, momentAt } from './model/moment';
import type { EtaOptions } from './options';
import { type Conversation, conversationReducer, stepsOf } from './turn/conversation';
import { type FinishedTurn, finishedTurn } from './turn/finished';
import { asksPerson } from './turn/tools';
import { nextWaits, type Waits } from './turn/waits';

const tenths = (seconds: number): number => Math.round(seconds * 10) / 10;

function lessWaits(moment: Moment, waits: Waits | undefined, now: number): Moment {
  if (!waits) return moment;
  return {
    ...moment,
    elapsedS: Math.max(0, moment.elapsedS - waits.totalMs / 1000),
    silenceS: Math.max(0, Math.min(moment.silenceS, (now - waits.endedAt) / 1000)),
  };
}

function finishedTurns({ earlier, trace }: Conversation, turn: Turn, memory: Memory | null): FinishedTurn[] {
  const latest = turn.state === 'running' ? null : finishedTurn(trace);
  return (latest ? [...earlier, latest] : earlier).map((each) =>
    each.startedAt === memory?.startedAt
      ? { ...each, workS: tenths(Math.max(0, each.workS - memory.waits.totalMs / 1000)) }
      : each,
  );
}

async function whileRunning(
  context: Context<EtaOptions>,
  seen: Moment,
  memory: Memory | null,
): Promise<Partial<EtaData>> {
  const { now, host } = context;
  const { clock, startedAt } = seen.trace;
  const status = host.status();
  const waits = nextWaits(memory?.waits ?? null, clock, status, now);
  const moment = lessWaits(seen, waits, now);
  const { estimate, samples } = await consultHistory(context, moment);
  const totalSteps = stepsOf(moment.conversation)?.total ?? 0;
  const reading = { now, estimate, progress: progressOf(moment, estimate), totalSteps };
  const calm = memory ? nextCalm(memory.calm, reading) : startCalm(reading);
  if (calm !== memory?.calm) remember(context, { startedAt, waits, calm });
  return {
    elapsedS: tenths(moment.elapsedS),
    progress: Math.round(calm.progress * 10_000) / 10_000,
    remainingS: tenths(estimate.remainingS),
    lowS: tenths(estimate.lowS),
    highS: tenths(estimate.highS),
    shown: calm.shown,
    samples,
    waiting: status?.state === 'waiting' || clock.pending.some((call) => asksPerson(call.kind)),
  };
}

/** Nothing here depends on the clock, so an idle window's frame stays as it is. */
function afterwards({ host }: Context, turn: Turn, moment: Moment | null): Partial<EtaData> {
  // A background agent keeps the host busy. One that is killed starts no turn to say so.
  const status = turn.backgroundAgents > 0 ? host.status() : null;
  const agentsEnded = status?.state === 'idle' && (status.since ?? 0) > (turn.endedAt ?? 0);
  return {
    ...(turn.state === 'done' && { progress: 1, remainingS: 0, lowS: 0, highS: 0 }),
    elapsedS: moment && tenths(moment.elapsedS),
    endedAt: turn.endedAt,
    backgroundAgents: agentsEnded ? 0 : turn.backgroundAgents,
  };
}

export async function load(context: Context<EtaOptions>): Promise<EtaData | null> {
  const { transcript, now } = context;
  const saved = recall(context);
  // While a long session is first read in the background, its latest turn alone gives nearly the same estimate.
  const readLatest = (): Promise<{ state: Conversation }> =>
    transcript.reduce({ ...conversationReducer, name: 'latest-turn', scope: 'turn' });
  const [latest, whole, alone] = await Promise.all([
    transcript.turn(),
    transcript.reduce(conversationReducer),
    // A first look is likely to need it, and asking now shares the pass.
    saved ? null : readLatest(),
  ]);
  if (latest.partial) return null;
  const turn = latest.state;
  if (!turn) return IDLE;
  const { state: conversation } = whole.partial ? (alone ?? (await readLatest())) : whole;

  if (!whole.partial)
    await keepTurns(context, finishedTurns(conversation, turn, saved), turn.state !== 'running');
  const memory = saved?.startedAt === conversation.trace?.startedAt ? saved : null;
  const at = turn.endedAt ?? now;
  const moment = momentAt(conversation, at);
  const facts = { ...IDLE, state: turn.state, calls: turn.calls, steps: stepsOf(conversation) };
  if (turn.state !== 'running')
    return { ...facts, ...afterwards(context, turn, moment && lessWaits(moment, memory?.waits, at)) };
  context.reloadAt(now + 1000);
  return moment ? { ...facts, ...(await whileRunning(context, moment, memory)) } : facts;
}
