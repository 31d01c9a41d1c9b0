import { expect, test } from 'vitest';
import { failureOf } from './failure';

test.each([
  [{ error: 'billing_error' }, 'Anything', 'no credit'],
  [{}, 'Credit balance is too low', 'no credit'],
  [{ error: 'rate_limit' }, "You've hit your limit · resets 3pm", 'plan limit'],
  [{}, 'Claude AI usage limit reached|1750000000', 'plan limit'],
  [{ error: 'rate_limit' }, 'API Error: Rate limit reached', 'rate limit'],
  [{ error: 'authentication_failed' }, 'Not logged in', 'sign-in needed'],
  [{}, 'API Error: 529 {"type":"overloaded_error"}', 'overloaded'],
  [{ error: 'invalid_request' }, 'Prompt is too long', 'context too long'],
  [{ apiErrorStatus: 400 }, 'API Error: 400 a secret', 'API error 400'],
  [{}, 'API Error: 500 a secret', 'API error 500'],
  [{}, 'a secret', 'API error'],
])('%o with "%s" is: %s', (fields, text, cause) => {
  expect(failureOf({ ...fields, message: { content: [{ type: 'text', text }] } })).toBe(cause);
});
