import { conformance, draw } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import lastCommit from './index';

const now = Date.UTC(2026, 0, 15, 12);
const scenario = { now, exec: { 'git log': `${now / 1000 - 12 * 60}\n` } };

test('shows the time since the last commit', async () => {
  expect((await draw(lastCommit(), scenario)).text).toBe('committed 12m ago');
});

test('keeps only the time in a narrow window', async () => {
  expect((await draw(lastCommit(), { ...scenario, width: 12 })).text).toBe('12m');
});

test('changes colour when the commit is old', async () => {
  const recent = await draw(lastCommit(), scenario);
  const old = await draw(lastCommit({ warnAfterMinutes: 10 }), scenario);
  expect(old.lines).toEqual(recent.lines);
  expect(old.styledLines).not.toEqual(recent.styledLines);
});

test('shows nothing outside a repository', async () => {
  expect((await draw(lastCommit(), { exec: { 'git log': { code: 128 } } })).status).toBe('empty');
});

conformance(test, lastCommit(), scenario);
