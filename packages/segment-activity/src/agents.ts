import {
  defineSegment,
  type Job,
  type JobKind,
  type Session,
  type Text,
  type View,
} from '@statusline-kit/core';
import { elapsed, firstOf, mark, spaced } from './marks';

const JOBS = {
  agent: 'agent',
  skill: 'skill',
  workflow: 'workflow',
  teammate: 'teammate',
  remote: 'remote agent',
  shell: 'shell',
  monitor: 'monitor',
};

const WORDS = {
  kinds: JOBS,
  running: (kind: JobKind, count: number): string => `${count} ${JOBS[kind]}${count === 1 ? '' : 's'}`,
};

export type AgentsOptions = {
  max: number;
  shells: boolean;
  finished: boolean;
};

interface AgentsData {
  /** Oldest first. */
  running: Job[];
  /** Latest first. */
  finished: Job[];
  /** Those that have gone silent, or ended with no word of how. */
  unknown: Job[];
}

type AgentsView = View<AgentsData, AgentsOptions, typeof WORDS>;

const defaults: AgentsOptions = { max: 3, shells: true, finished: true };

function drawJob(job: Job, descriptionCells: number, view: AgentsView): Text {
  const { state, kind, name, description, startedAt } = job;
  const until = state === 'running' ? view.now : state === 'unknown' ? null : job.endedAt;
  return [
    mark(state, view),
    name === null ? view.words.kinds[kind] : view.truncate(name, 24),
    description !== null &&
      descriptionCells > 0 && { text: ` ${view.truncate(description, descriptionCells)}`, role: 'muted' },
    until !== null && elapsed(startedAt, until, view),
  ];
}

function countRunning(kind: Job['kind'], view: AgentsView): Text {
  const count = view.data.running.filter((job) => job.kind === kind).length;
  return [mark('running', view), view.words.running(kind, count)];
}

function formsOf(view: AgentsView): Text[] {
  const { running, finished, unknown } = view.data;
  const named = (jobs: Job[], max: number, descriptionCells: number): Text =>
    spaced(firstOf(jobs, max, (job) => drawJob(job, descriptionCells, view)));
  const all = [...running, ...finished, ...unknown];
  const kinds = [...new Set(running.map((job) => job.kind))];
  const forms = [36, 16, 0].map((cells) => named(all, view.options.max, cells));
  if (running.length === 0) return [...forms, named(all, 1, 0)];
  return [
    ...forms,
    spaced(kinds.map((kind) => countRunning(kind, view))),
    [mark('running', view), running.length],
  ];
}

function dataOf({ jobs, turn, promptedAt }: Session, options: AgentsOptions): AgentsData {
  const shown = jobs.filter((job) => options.shells || !job.isOpenEnded);
  const over =
    options.finished && turn?.state === 'running' ? shown.filter((job) => job.state !== 'running') : [];
  return {
    running: shown.filter((job) => job.state === 'running'),
    finished: over
      .filter((job) => job.state !== 'unknown')
      .sort((a, b) => (b.endedAt ?? 0) - (a.endedAt ?? 0)),
    unknown: over.filter(
      (job) => job.state === 'unknown' && job.callId !== null && job.promptedAt === promptedAt,
    ),
  };
}

/** Subagents, workflows, teammates and background shells, each with its state and how long it has run. */
export const agents = defineSegment({
  name: 'agents',
  description: 'Subagents, workflows, teammates and background shells',
  keywords: ['subagents', 'background', 'tasks', 'workers'],
  fields: {
    running: 'The jobs that run, oldest first',
    finished: 'The jobs that have ended, latest first',
    unknown: 'The jobs that have gone silent, or ended with no word of how',
  },
  priority: 45,
  words: WORDS,
  pure: true,
  ttlMs: 60_000,
  defaults,
  schema: {
    max: { type: 'integer', minimum: 1, description: 'How many are named, running ones first.' },
    shells: { description: 'Includes background shells and monitors.' },
    finished: { description: 'Keeps those that have finished on show while the turn runs.' },
  },
  async load({ transcript, options }): Promise<AgentsData | null> {
    const data = dataOf((await transcript.session()).state, options);
    return data.running.length + data.finished.length + data.unknown.length > 0 ? data : null;
  },
  render: (view) => ({ forms: formsOf(view) }),
  value: ({ data }) => data.running.length,
});
