import type { Fields } from '@statusline-kit/core';
import { countOf, fieldsOf, stringOf, textOf } from './values';

/** Each cause, by the host's kind of error or by how its message starts. Old hosts give only the message. */
const CAUSES: readonly (readonly [cause: string, sign: RegExp])[] = [
  ['no credit', /^billing_error |credit balance/i],
  [
    'plan limit',
    /(usage|weekly|session|hour|opus|sonnet) limit|(hit|reached) your .{0,20}limit|out of (extra )?usage/i,
  ],
  ['rate limit', /^rate_limit |API Error: 429/],
  [
    'sign-in needed',
    /^(authentication_failed|oauth_org_not_allowed|cloud_credential_error) |\/login|invalid api key/i,
  ],
  ['overloaded', /overloaded/i],
  ['context too long', /prompt is too long/i],
];

const READ_CHARACTERS = 300;

/** Why a turn ended in an error, in a few words of ours. None of the message is kept, since a server wrote it. */
export function failureOf(record: Fields): string {
  const message = textOf(fieldsOf(record.message).content).slice(0, READ_CHARACTERS);
  const known = CAUSES.find(([, sign]) => sign.test(`${stringOf(record.error)} ${message}`));
  const status = countOf(record.apiErrorStatus) ?? /^API Error: (\d{3})\b/.exec(message)?.[1];
  return known?.[0] ?? (status ? `API error ${status}` : 'API error');
}
