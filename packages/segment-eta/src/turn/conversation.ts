import {
  defineReducer,
  type SessionState,
  sessionAt,
  sessionReducer,
  type TranscriptEvent,
} from '@statusline-kit/core';
import { type FinishedJob, finishedJob } from '../job/finished';
import { isWorking } from '../job/job';
import { type FinishedTurn, finishedTurn } from './finished';
import { type Precedent, withTurn } from './precedents';
import { stepsOf } from './steps';
import { follow, startTrace, type Trace, waitedMsOf } from './trace';

const KEPT_TURNS = 20;
const KEPT_JOBS = 5;

/** What a job needs to know of an earlier turn that may have been part of it. */
export interface TurnNote {
  startedAt: number;
  skill: string | null;
  waitedMs: number;
}

/** Timings laid over core's model of the session, which alone says what runs and when a turn starts and ends. */
export interface Conversation {
  session: SessionState;
  trace: Trace | null;
  /** The latest turns that finished before `trace`, oldest first. */
  earlier: FinishedTurn[];
  earlierJobs: FinishedJob[];
  precedents: Precedent[];
  /** Of the latest turns that ran a skill or waited on the person. */
  notes: TurnNote[];
  /** When word last came that a teammate had stopped work, which can be long after it did. Otherwise 0. */
  idledAt: number;
}

/** Files the latest turn away, as another starts at `at`. */
function close(conversation: Conversation, trace: Trace, at: number): void {
  const turn = finishedTurn(trace);
  if (turn) {
    conversation.earlier = [...conversation.earlier.slice(1 - KEPT_TURNS), turn];
    conversation.precedents = withTurn(conversation.precedents, trace.timedCalls, trace.clock.workMs / 1000);
  }
  const job = turn && finishedJob(conversation, sessionAt(conversation.session, at));
  if (job) conversation.earlierJobs = [...conversation.earlierJobs.slice(1 - KEPT_JOBS), job];
  const note = {
    startedAt: trace.startedAt,
    skill: trace.skill,
    waitedMs: waitedMsOf(trace, trace.clock.at),
  };
  if (note.skill !== null || note.waitedMs > 0)
    conversation.notes = [...conversation.notes.slice(1 - KEPT_TURNS), note];
}

/** Notes when the turn first touches the task list, and when it last ticks a task off. */
function timeSteps(trace: Trace, event: TranscriptEvent, before: SessionState, after: SessionState): void {
  const doneIn = (state: SessionState): number => stepsOf(sessionAt(state, trace.clock.at).tasks).done;
  const { workMs } = trace.clock;
  const isChange = event.type === 'todo-add' || event.type === 'todo-list' || event.type === 'todo-update';
  if (isChange && event.callId !== undefined && !trace.steps) {
    const done = doneIn(before);
    trace.steps = { firstMs: workMs, lastMs: workMs, doneBefore: done, done };
  }
  // Until its result, a change may yet be refused.
  if (!trace.steps || event.type !== 'tool-result' || after.tasks === before.tasks) return;
  const done = doneIn(after);
  if (done > trace.steps.done) trace.steps.lastMs = workMs;
  trace.steps.done = done;
}

function workingIn({ jobs }: SessionState): number {
  return jobs.list.filter(isWorking).length;
}

function step(conversation: Conversation, event: TranscriptEvent): Conversation {
  if (event.isSubagent) return conversation;
  const before = conversation.session;
  const after = sessionReducer.step(before, event);
  if (after.turn && after.turn.number !== before.turn?.number) {
    const { startedAt } = after.turn;
    const { trace } = conversation;
    if (trace) close(conversation, trace, startedAt ?? trace.clock.at);
    conversation.trace = startedAt === null ? null : startTrace(startedAt, event);
  }
  if (event.type === 'background-idle' && workingIn(after) < workingIn(before))
    conversation.idledAt = event.at ?? 0;
  conversation.session = after;
  if (conversation.trace) {
    follow(conversation.trace, event, after);
    timeSteps(conversation.trace, event, before, after);
  }
  return conversation;
}

/** The one reading of a transcript that the segment, `eta learn`, `eta backtest` and the fitting script share. */
export const conversationReducer = defineReducer<Conversation>({
  name: 'conversation',
  // The saved state holds core's, so it is outdated whenever that is.
  version: 200 + sessionReducer.version,
  scope: 'session',
  initial: () => ({
    session: sessionReducer.initial(),
    trace: null,
    earlier: [],
    earlierJobs: [],
    precedents: [],
    notes: [],
    idledAt: 0,
  }),
  step,
  quotes: sessionReducer.quotes,
});
