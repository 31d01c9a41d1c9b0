import { conformance, draw } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { agent } from './agent';

const input = { agent: { name: 'security-reviewer' } };

conformance(test, agent(), { input });

test('gives up its label, then the end of the name', async () => {
  expect((await draw(agent(), { input })).text).toBe('agent security-reviewer');
  expect((await draw(agent(), { input, width: 18 })).text).toBe('security-reviewer');
  expect((await draw(agent(), { input, width: 14 })).text).toBe('security-re…');
});

test('shows nothing in an ordinary session', async () => {
  expect((await draw(agent(), { input: { agent: null } })).status).toBe('empty');
});
