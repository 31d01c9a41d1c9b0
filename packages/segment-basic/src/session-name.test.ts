import { conformance, draw } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { sessionName } from './session-name';

const input = { session_name: 'Move the billing jobs to the new queue' };

conformance(test, sessionName(), { input });

test('shows as much of the title as fits', async () => {
  expect((await draw(sessionName(), { input })).text).toBe(input.session_name);
  expect((await draw(sessionName(), { input, width: 20 })).text).toBe('Move the billin…');
});

test('shows nothing before the session has a title', async () => {
  expect((await draw(sessionName(), { input: { session_name: null } })).status).toBe('empty');
});
