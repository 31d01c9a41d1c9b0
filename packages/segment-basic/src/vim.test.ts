import { conformance, draw } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { vim } from './vim';

const input = { vim: { mode: 'VISUAL LINE' } };

conformance(test, vim(), { input });

test('shows the mode, or its initials in a narrow row', async () => {
  expect((await draw(vim(), { input })).text).toBe('VISUAL LINE');
  expect((await draw(vim(), { input, width: 6 })).text).toBe('VL');
});

test('shows nothing when vim mode is off', async () => {
  expect((await draw(vim(), { input: { vim: null } })).status).toBe('empty');
});
