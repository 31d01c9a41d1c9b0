import type { Fields } from '@statusline-kit/core';
import type { EventDetail } from '@statusline-kit/core/internal';
import { turnEnd } from '../../records/events';
import { causeOf, type Signs } from '../../records/failure';
import { countOf, stringOf } from '../../records/values';

/** A message starts with the status, and goes on in the provider's words. */
const SIGNS: Signs = [
  ['plan limit', /quota.*(will reset|reset at)|free allocated quota/i],
  ['no credit', /^\S+ 402 |insufficient (balance|credits)|credit balance|arrearage|in good standing/i],
  ['rate limit', /^\S+ 429 |^RateLimitError /],
  ['sign-in needed', /^\S+ 401 |^AuthenticationError /],
  ['overloaded', /overloaded/i],
  ['context too long', /context.length|(prompt|input) (is )?too long|range of input length/i],
];

const ATTEMPTS = 7;
/** When it is told to slow down, it waits for minutes and makes all its attempts again. */
const PATIENT_ATTEMPTS = 11 * ATTEMPTS;

/** How many times it sends a request that keeps failing in this way. */
function attemptsAt(failure: string, status: number | null): number {
  if (failure === 'plan limit') return 1;
  // It compacts, and tries once more.
  if (failure === 'context too long') return 2;
  if (status === 429 || status === 503) return PATIENT_ATTEMPTS;
  return status === null || status >= 500 ? ATTEMPTS : 1;
}

/** Every failed attempt is logged alike, and giving up is not logged. */
export function failureEvent(error: Fields): EventDetail {
  const status = countOf(error.status_code);
  const message = stringOf(error.error_message) ?? '';
  // Old versions log Esc as an error.
  if (message.startsWith('Request was aborted')) return turnEnd('interrupted');
  const failure = causeOf(SIGNS, { kind: stringOf(error.error_type), message, status });
  return { type: 'request-failed', failure, attempts: attemptsAt(failure, status) };
}
