import type { Fields } from '@statusline-kit/core';
import { causeOf, type Signs } from '../../records/failure';
import { countOf, fieldsOf, stringOf, textOf } from '../../records/values';

/** Each cause, by the host's kind of error or by how its message starts. Old hosts give only the message. */
const SIGNS: Signs = [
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

export function failureOf(record: Fields): string {
  const message = textOf(fieldsOf(record.message).content);
  const status = countOf(record.apiErrorStatus) ?? Number(/^API Error: (\d{3})\b/.exec(message)?.[1]);
  return causeOf(SIGNS, { kind: stringOf(record.error), message, status });
}
