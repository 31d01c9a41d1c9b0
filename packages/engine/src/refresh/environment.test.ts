import { expect, onTestFinished, test } from 'vitest';
import { openEnvironment } from './environment';

function following() {
  const before = { ...process.env };
  const environment = openEnvironment();
  const follow = (more) => environment.follow(JSON.stringify({ ...before, ...more }));
  onTestFinished(() => {
    follow({});
    environment.reset();
  });
  return { ...environment, follow };
}

test('a change matters to the config only where its top level read that variable', () => {
  const { follow, noteReads } = following();
  follow({ WORD: 'a' });
  expect(noteReads(() => [process.env.WORD, 'UNSET' in process.env])).toEqual(['a', false]);
  expect([
    follow({ WORD: 'a' }),
    follow({ WORD: 'a', OTHER: '1' }),
    follow({ WORD: 'a', UNSET: '1' }),
  ]).toEqual(['none', 'unread', 'read']);
  expect([process.env.OTHER, process.env.UNSET]).toEqual([undefined, '1']);
});

test('what a config sets lasts through other changes, until it is reset', () => {
  const { follow, noteReads, reset } = following();
  follow({});
  noteReads(() => Object.assign(process.env, { OWN: 'set' }));
  follow({ OTHER: '1' });
  expect(process.env.OWN).toBe('set');
  reset();
  expect(process.env.OWN).toBeUndefined();
});
