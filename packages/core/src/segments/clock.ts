import type { Content } from '../api/content';
import { defineSegment } from '../api/segment';

/** The options of `clock`. */
export interface ClockOptions {
  /** `2:05 PM` instead of `14:05`. Default false. */
  hour12: boolean;
  /** Shows seconds too, so an idle window is redrawn every second. Default false. */
  seconds: boolean;
}

const defaults: ClockOptions = { hour12: false, seconds: false };

const twoDigits = (value: number): string => String(value).padStart(2, '0');

/** The local time of day. */
export const clock = defineSegment({
  name: 'clock',
  description: 'The time of day',
  defaults,
  schema: {
    hour12: { description: '2:05 PM instead of 14:05.' },
    seconds: { description: 'Shows seconds too.' },
  },
  priority: 10,
  value: ({ now }): number => new Date(now).getHours(),
  render({ now, options, words }): Content {
    const date = new Date(now);
    const hour = date.getHours();
    const minutes = `${options.hour12 ? hour % 12 || 12 : twoDigits(hour)}:${twoDigits(date.getMinutes())}`;
    const times = options.seconds ? [`${minutes}:${twoDigits(date.getSeconds())}`, minutes] : [minutes];
    const withPeriod = hour < 12 ? words.time.am : words.time.pm;
    return {
      forms: times.map((time) => ({ text: options.hour12 ? withPeriod(time) : time, role: 'muted' })),
    };
  },
});
