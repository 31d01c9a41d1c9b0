import { type Content, defineSegment } from '@statusline-kit/core';

/** The options of `clock`. */
export interface ClockOptions {
  /** `2:05 PM` instead of `14:05`, for every time on the line. By default Claude Code's `timeFormat` decides. */
  hour12: boolean | undefined;
  /** Shows seconds too, so an idle window is redrawn every second. Default false. */
  seconds: boolean;
}

const defaults: ClockOptions = { hour12: undefined, seconds: false };

/** The local time of day. */
export const clock = defineSegment({
  name: 'clock',
  description: 'The time of day',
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
