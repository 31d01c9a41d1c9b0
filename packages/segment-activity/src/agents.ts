import { defineSegment, type Text, type View } from '@statusline-kit/core';
import { type Job, jobList } from './jobs';
import { stillAlive } from './liveness';
import { elapsed, firstOf, mark, spaced } from './marks';

export interface AgentsOptions {
  /** How many are named, running ones first. Default 3. */
  max: number;
  /** Includes background shells. Default true. */
  shells: boolean;
  /** Keeps those that have finished on show while the turn runs. Default true. */
  finished: boolean;
}

interface AgentsData {
  /** Oldest first. */
  running: Job[];
  /** Latest first. */
  finished: Job[];
}

type AgentsView = View<AgentsData, AgentsOptions>;

const defaults: AgentsOptions = { max: 3, shells: true, finished: true };

const KINDS = { agent: { en: 'agent', ko: '에이전트' }, shell: { en: 'shell', ko: '셸' } };

function drawJob(job: Job, descriptionCells: number, view: AgentsView): Text {
  const { state, kind, name, description, startedAt } = job;
  const until = state === 'running' ? view.now : job.endedAt;
  return [
    mark(state, view),
    name === null ? view.localize(KINDS[kind]) : view.truncate(name, 24),
    description !== null &&
      descriptionCells > 0 && { text: ` ${view.truncate(description, descriptionCells)}`, role: 'muted' },
    until !== null && elapsed(startedAt, until, view),
  ];
}

function countRunning(kind: Job['kind'], view: AgentsView): Text {
  const count = view.data.running.filter((job) => job.kind === kind).length;
  const { en, ko } = KINDS[kind];
  const words = view.localize({ en: `${count} ${en}${count > 1 ? 's' : ''}`, ko: `${ko} ${count}개` });
  return count > 0 && [mark('running', view), words];
}

function formsOf(view: AgentsView): Text[] {
  const { running, finished } = view.data;
  const named = (jobs: Job[], max: number, descriptionCells: number): Text =>
    spaced(firstOf(jobs, max, (job) => drawJob(job, descriptionCells, view)));
  const all = [...running, ...finished];
  const forms = [36, 16, 0].map((cells) => named(all, view.options.max, cells));
  if (running.length === 0) return [...forms, named(finished, 1, 0)];
  return [
    ...forms,
    spaced([countRunning('agent', view), countRunning('shell', view)]),
    [mark('running', view), running.length],
  ];
}

/** Subagents and background shells, each with its state and how long it has run. */
export const agents = defineSegment({
  name: 'agents',
  priority: 45,
  ttlMs: 60_000,
  defaults,
  schema: { max: { type: 'integer', minimum: 1 } },
  async load(context): Promise<AgentsData | null> {
    const { transcript, options } = context;
    const [turn, list] = await Promise.all([transcript.turn(), transcript.reduce(jobList)]);
    if (turn.partial || list.partial) return null;
    const isTurnRunning = turn.state?.state === 'running';
    const jobs = list.state.filter(
      (job) => job.kind === 'agent' || (options.shells && job.backgroundId !== null),
    );
    const open = jobs.filter((job) => job.state === 'running');
    const alive = stillAlive(
      open.filter((job) => job.backgroundId !== null),
      context,
    );
    const running = open.filter((job) => (job.backgroundId === null ? isTurnRunning : alive.includes(job)));
    const finished = jobs
      .filter((job) => job.state !== 'running' && options.finished && isTurnRunning)
      .sort((a, b) => (b.endedAt ?? 0) - (a.endedAt ?? 0));
    return running.length + finished.length > 0 ? { running, finished } : null;
  },
  render: (view) => ({ forms: formsOf(view) }),
  value: ({ data }) => data.running.length,
});
