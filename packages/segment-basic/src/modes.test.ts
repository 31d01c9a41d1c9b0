import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { draw } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { scratch } from '../../../test/scratch';
import { modes } from './modes';

function drawWith(files) {
  const home = scratch();
  for (const [name, value] of Object.entries(files)) {
    const file = join(home, '.claude', name);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, JSON.stringify(value));
  }
  return draw(modes(), { home, env: { CLAUDE_PID: '7' } });
}

test('names the modes that are on, where the strongest file that speaks of each decides', async () => {
  const drawn = await drawWith({
    'settings.json': { sandbox: { enabled: true }, voice: { enabled: true } },
    'settings.local.json': { sandbox: { excludedCommands: [] }, voice: { enabled: false } },
    'sessions/7.json': { status: 'idle', bridgeSessionId: 'session_1' },
  });
  expect(drawn.text).toBe('sandbox remote');
});

test('takes no room when none is on', async () => {
  expect((await drawWith({})).text).toBe('');
});
