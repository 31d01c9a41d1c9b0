import type { Entry } from '../entry';
import { type Kind, type Kinds, type Source, withBar } from './kind';

function limit(window: string, label: string | undefined, format: string): Entry {
  return { use: 'limits', windows: [window], display: { label, format } };
}

function share(window: string, name: string): Kind {
  return {
    color: 'brightBlue',
    carry(source) {
      if (window.startsWith('seven_day_')) source.note('It shows only while Claude Code reports this limit.');
      const field = source.has('invert') ? 'leftPercent' : 'percent';
      const figure = source.figure(field, 'percent');
      const bar = withBar(source, field, figure);
      if (bar && source.has('cursor')) source.note('The bar has no mark for the time.');
      return limit(window, source.label(`${name}:`), bar ?? figure);
    },
  };
}

function resetFormat({ has, note }: Source): string {
  if (has('absolute')) note('It shows the local time of day, and the weekday.');
  else if (has('hours')) note('It counts in days as well as hours.');
  return has('absolute') ? '{resetsAt:time}' : '{remainingS:minutes}';
}

function timer(color: string, window: string, name: string, format: (source: Source) => string): Kind {
  return {
    color,
    carry(source) {
      const field = source.has('invert') ? 'remainingPercent' : 'elapsedPercent';
      const bar = withBar(source, field, source.figure(field, 'percent'));
      return limit(window, source.label(bar ? name : `${name}:`), bar ?? format(source));
    },
  };
}

const extraUsage: Kind = { carry: () => 'It needs the network and your sign-in.' };

export const USAGE: Kinds = {
  'session-usage': share('five_hour', 'Session'),
  'weekly-usage': share('seven_day', 'Weekly'),
  'weekly-sonnet-usage': share('seven_day_sonnet', 'Weekly Sonnet'),
  'weekly-opus-usage': share('seven_day_opus', 'Weekly Opus'),
  'fable-weekly-usage': share('seven_day_fable', 'Weekly Fable'),
  'block-timer': timer('yellow', 'five_hour', 'Block', ({ note }) => {
    note('It shows only on a plan whose five-hour limit Claude Code reports.');
    return '{elapsedS:minutes}';
  }),
  'reset-timer': timer('brightBlue', 'five_hour', 'Reset', resetFormat),
  'weekly-reset-timer': timer('brightBlue', 'seven_day', 'Weekly Reset', resetFormat),
  'extra-usage-utilization': extraUsage,
  'extra-usage-remaining': extraUsage,
  'extra-usage-used': extraUsage,
  'session-cost': {
    color: 'green',
    carry: ({ label, figure, unlessZero }) => ({
      use: 'cost',
      when: unlessZero('usd', 'zero', '', 0.005),
      display: { label: label('Cost:'), format: figure('usd', 'usd') },
    }),
  },
  'session-clock': {
    color: 'yellow',
    carry: ({ label, unlessZero }) => ({
      use: 'cost',
      when: unlessZero('durationS', 'zero', '', 60),
      display: { label: label('Session:'), format: '{durationS:minutes}' },
    }),
  },
};
