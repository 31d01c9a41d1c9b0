import { type Content, defineSegment } from '@statusline-kit/core';

export type ClockOptions = {
  hour12: boolean | undefined;
  seconds: boolean;
};

const defaults: ClockOptions = { hour12: undefined, seconds: false };

/** The local time of day. */
export const clock = defineSegment({
  name: 'clock',
  description: 'The time of day',
  keywords: ['time', 'date'],
  defaults,
  schema: {
    hour12: { type: 'boolean', description: '2:05 PM instead of 14:05, for every time on the line.' },
    seconds: { description: 'Shows seconds too.' },
  },
  priority: 10,
  value: ({ now }): number => new Date(now).getHours(),
  render({ now, options: { hour12, seconds }, format }): Content {
    const times = [seconds && format.clock(now, { hour12, seconds }), format.clock(now, { hour12 })];
    return { forms: times.map((text) => text && { text, role: 'muted' }) };
  },
});
