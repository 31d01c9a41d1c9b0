import type { View } from '@statusline-kit/core';

export type Words = View['words']['eta'];

/** `4 min`, `1 h 10 min`. It takes whole minutes, where 0 is under a minute. */
export function timeText(minutes: number, words: Words): string {
  const { hour, minute } = words.units;
  if (minutes < 60) return `${minutes || '<1'}${minute}`;
  const hours = `${Math.floor(minutes / 60)}${hour}`;
  return minutes % 60 === 0 ? hours : `${hours} ${minutes % 60}${minute}`;
}
