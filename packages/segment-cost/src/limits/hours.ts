/** When in the week this person spends: a weight for each local hour from Sunday's first. */
import type { Store } from '@statusline-kit/core';
import { type Amount, between } from '../today/spending';
import { DAY_MS, HOUR_MS } from '../today/tally';

export const HOURS_PER_WEEK = 168;

const KEY = 'hours';
export const LEARN_FROM_MS = 28 * DAY_MS;
/** Less than this would pass one week's chance for a habit. */
const SHORTEST_SPAN_MS = 10 * DAY_MS;
const FEWEST_HOURS = 20;
/** A session that is known only by its total says little of its hours if it was open for longer. */
const LONGEST_SITTING_MS = 12 * HOUR_MS;
/** The weight that every hour has, where an average one has 1: people do work outside their habits. */
const LEAST_WEIGHT = 0.05;

/** The hour of the week, with its fraction. */
export function hourOfWeek(at: number): number {
  const date = new Date(at);
  return date.getDay() * 24 + date.getHours() + (date.getMinutes() * 60 + date.getSeconds()) / 3600;
}

/** `null` until enough is known. */
export function hoursOf(amounts: readonly Amount[], now: number): number[] | null {
  const timed = amounts.filter(({ usd, from, at }) => usd > 0 && at - from <= LONGEST_SITTING_MS);
  const firstAt = timed.reduce((first, { from }) => Math.min(first, from), now);
  const spent = new Map<number, number>();
  const busy = new Set<number>();
  for (const { usd, from, at } of timed) {
    const parts = Math.floor((at - from) / HOUR_MS) + 1;
    for (let part = 0; part < parts; part++) {
      const time = from + ((part + 0.5) * (at - from)) / parts;
      const hour = Math.floor(hourOfWeek(time));
      spent.set(hour, (spent.get(hour) ?? 0) + usd / parts);
      busy.add(Math.floor(time / HOUR_MS));
    }
  }
  if (now - firstAt < SHORTEST_SPAN_MS || busy.size < FEWEST_HOURS) return null;

  // Unless the span is whole weeks, some hours have come round once more than others.
  const firstHour = Math.floor(hourOfWeek(firstAt));
  const usual = Array.from({ length: HOURS_PER_WEEK }, (_, hour) => {
    const hoursSince = (now - firstAt) / HOUR_MS - ((hour - firstHour + HOURS_PER_WEEK) % HOURS_PER_WEEK);
    return (spent.get(hour) ?? 0) / Math.ceil(hoursSince / HOURS_PER_WEEK);
  });
  const average = usual.reduce((sum, usd) => sum + usd) / HOURS_PER_WEEK;
  return usual.map((usd) => Math.round(100 * (usd / average + LEAST_WEIGHT)) / 100);
}

/** Works the hours out from the spending since `LEARN_FROM_MS` ago, and leaves them in the store of `limits`. */
export function learnHours(limits: Store, amounts: readonly Amount[], now: number): void {
  const hours = hoursOf(between(amounts, now - LEARN_FROM_MS, Infinity), now);
  if (hours) limits.set(KEY, hours);
  else limits.delete(KEY);
}

export function readHours(limits: Store): number[] | null {
  const hours = limits.get(KEY);
  const isSound =
    Array.isArray(hours) &&
    hours.length === HOURS_PER_WEEK &&
    hours.every((weight) => typeof weight === 'number' && weight > 0);
  return isSound ? hours : null;
}
