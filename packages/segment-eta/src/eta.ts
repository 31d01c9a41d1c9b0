import { defineSegment } from '@statusline-kit/core';
import type { EtaData } from './data';
import { render } from './display/render';
import { WORDS, type Words } from './display/words';
import { load } from './load';
import type { EtaOptions } from './options';

const estimateMark = ({ data }: { data: EtaData }): string => (data.job.state === 'running' ? '~' : '');

/**
 * Progress and time left for the running turn, and for the agents that outlive it, from a fitted model and your
 * own history. Its main value is the median of the turn's seconds left.
 *
 * @example
 * eta({ range: 'always', finishTime: true })
 */
export const eta = defineSegment<EtaData | null, Required<EtaOptions>, Words>({
  name: 'eta',
  description: 'Progress and time left for the turn and its agents',
  keywords: ['time left', 'remaining', 'progress', 'estimate', 'countdown', 'finish'],
  priority: 70,
  words: WORDS,
  pure: true,
  defaults: {
    mode: 'estimate',
    method: 'model',
    range: 'auto',
    finishTime: false,
    cells: 10,
    percent: true,
    hideAfterS: 300,
  },
  schema: {
    mode: { enum: ['estimate', 'facts'], description: '"facts" shows no guess: only time, calls and steps' },
    method: {
      enum: ['model', 'calls'],
      description: '"calls" is the less accurate method of claude-code-eta',
    },
    range: {
      enum: ['auto', 'always', 'never'],
      description: '"auto" shows the 70% range where there is room',
    },
    finishTime: { type: 'boolean', description: 'Adds the time of day at which it should end' },
    cells: { type: 'integer', minimum: 0, maximum: 100, description: 'The width of the bar' },
    percent: { type: 'boolean', description: 'Shows the percentage after the bar' },
    hideAfterS: { type: 'number', minimum: 0, description: 'Seconds until "done" gives its row back' },
  },
  fields: {
    state: 'idle, running, done or stopped',
    calls: 'Tool calls in the latest turn',
    elapsedS: 'Seconds of work, without the waits on you',
    progress: { description: 'The bar, from 0 to 1', isFraction: true },
    remainingS: { description: 'The median of the seconds left', mark: estimateMark },
    lowS: 'The low end of the 70% range, in seconds',
    highS: 'The high end of the 70% range, in seconds',
    'shown.remaining': { description: 'The minutes left, smoothed and rounded', mark: estimateMark },
    'shown.low': 'The low end of the range, likewise',
    'shown.high': 'The high end of the range, likewise',
    'steps.done': 'Tasks that are done',
    'steps.total': 'Tasks in the list',
    samples: 'Finished turns in your history',
    finishing: 'The end is likely within a minute',
    failure: 'A short cause, when the turn ended in an error',
    waiting: 'Claude is waiting for you',
    compacting: 'Claude Code is compacting the context',
    busy: 'The job has ended, and Claude Code is at work on something else',
    endedAt: 'When the turn ended',
    backgroundAgents: 'Agents still at work after the turn',
    'job.state': 'The same as state, for the turn together with its agents',
    'job.elapsedS': 'Seconds since the prompt, without the waits on you',
    'job.progress': { description: 'The bar for the whole job, from 0 to 1', isFraction: true },
    'job.remainingS': { description: 'The median of the seconds that the job has left', mark: estimateMark },
    'job.lowS': 'The low end of its 70% range, in seconds',
    'job.highS': 'The high end of its 70% range, in seconds',
    'job.shown.remaining': {
      description: 'The minutes that the job has left, smoothed and rounded',
      mark: estimateMark,
    },
    'job.shown.low': 'The low end of its range, likewise',
    'job.shown.high': 'The high end of its range, likewise',
    'job.crew': 'agent, workflow, teammate or mixed',
    'job.total': 'Agents, workflows and teammates in the job',
    'job.running': 'Those at work',
    'job.done': 'Those that are done',
    'job.failed': 'Those that failed or were stopped',
    'job.unknown': 'Those of which there is no word',
    'job.startedAt': 'When the job began',
    'job.endedAt': 'When the job ended',
  },
  load,
  render,
  value: ({ data }) => data.remainingS,
});
