import { conformance, draw } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { scratchProfile } from '../../sessions/src/fixtures/profile';
import { sessions } from './sessions';

conformance(test, sessions());

test('counts the other windows, and names the one that waits when there is room', async () => {
  const { home, publish } = scratchProfile();
  publish('a', { state: 'waiting', name: 'Move the billing jobs\x1b[2J' });
  publish('b', { state: 'working' });
  publish('c', { state: 'working' });
  publish('d', { state: 'idle' });
  const at = async (width) => (await draw(sessions(), { home, width })).text;
  expect(await at(80)).toBe('1 waiting (Move the billing jobs) · 2 working');
  expect(await at(40)).toBe('1 waiting (Move the billin…) · 2 working');
  expect(await at(30)).toBe('1 waiting · 2 working');
  expect(await at(12)).toBe('1 waiting');
});

test('names the longest wait, by its folder when it has no title', async () => {
  const { home, publish } = scratchProfile();
  publish('a', { state: 'waiting', name: 'Later', since: 2 });
  publish('b', { state: 'waiting', cwd: '/work/api', since: 1 });
  publish('c', { state: 'done' });
  expect(await draw(sessions(), { home })).toMatchObject({
    text: '2 waiting (api +1) · 1 done',
    data: { waiting: 2, working: 0, done: 1 },
  });
});

test('leaves out its own window, by process or else by session', async () => {
  const { home, publish } = scratchProfile();
  publish('own', { state: 'working' });
  expect((await draw(sessions(), { home, env: { CLAUDE_PID: String(process.pid) } })).status).toBe('empty');
  expect((await draw(sessions(), { home, input: { session_id: 'own' } })).status).toBe('empty');
});

test('shows nothing for windows that are idle', async () => {
  const { home, publish } = scratchProfile();
  publish('a', { state: 'idle' });
  expect((await draw(sessions(), { home })).text).toBe('');
});
