import { appendFileSync, cpSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { segmentStore } from '@statusline-kit/core/internal';
import { draw } from 'statusline-kit/testing';
import { afterEach, beforeEach, describe, expect, test, vi } from 'vitest';
import { scratch } from '../../../../test/scratch';
import { checkLedger } from './check';
import { today } from './today';

const NOW = Date.UTC(2026, 0, 15, 13);

/** Version 0.1.0 wrote both ledgers. In each, four sessions have spent $20, and session `a` $5 of that. */
function released(name) {
  const home = scratch();
  const state = join(home, '.claude', 'statusline');
  const folder = join(state, 'data', 'today');
  cpSync(new URL(`fixtures/ledger-v1-${name}`, import.meta.url), folder, { recursive: true });
  return {
    check: () => checkLedger(segmentStore(state, { name: 'today' })),
    files: (pattern) =>
      readdirSync(folder)
        .filter((file) => pattern.test(file))
        .map((file) => join(folder, file)),
    async refresh(usd, now = NOW) {
      const input = { session_id: 'a', cost: { total_cost_usd: usd }, prompt_cache: { requests: 1 } };
      return (
        await draw(today({ burnRate: false }), { home, now, input, transcript: '', env: { CLAUDE_PID: '1' } })
      ).text;
    },
  };
}

const DAMAGE = {
  'cut inside a line': (bytes) => bytes.subarray(0, bytes.indexOf(',', bytes.length / 2)),
  'filled with zeros': (bytes) => Buffer.alloc(bytes.length),
  'cut between two lines': (bytes) => bytes.subarray(0, Math.max(0, bytes.indexOf('\n', bytes.length / 2))),
};

function damage(files, kind) {
  for (const file of files) writeFileSync(file, DAMAGE[kind](readFileSync(file)));
}

beforeEach(() => vi.stubEnv('TZ', 'UTC'));
afterEach(() => vi.unstubAllEnvs());

describe.each(['short', 'long'])('the %s ledger of version 0.1.0', (name) => {
  test('opens whole, and what it held is left as it was', async () => {
    const { refresh, files, check } = released(name);
    const read = () => files(/log|summary/).map((file) => readFileSync(file, 'utf8'));
    const before = read();
    expect(await refresh(5)).toBe('today $20.00');
    expect(read()).toEqual(before);
    expect(await refresh(6)).toBe('today $21.00');
    expect(check()).toEqual({ damaged: [], newer: [] });
  });

  test('takes in a reading that a window of that version was still writing', async () => {
    const { refresh, files } = released(name);
    await refresh(6);
    appendFileSync(files(/v1-log/).at(-1), `\n${JSON.stringify(['late@9', NOW, 3, 0, NOW])}`);
    expect(await refresh(7)).toBe('today $25.00');
  });

  test('is removed once the new one has long had all of it', async () => {
    const { refresh, files } = released(name);
    for (let usd = 6; usd < 160; usd++) await refresh(usd);
    expect(files(/v1-(log|copy|summary)/)).toEqual([]);
    expect(await refresh(160)).toBe('today $175');
  });

  test.each(Object.keys(DAMAGE))('loses nothing when its logs are %s', async (kind) => {
    const { refresh, files, check } = released(name);
    await refresh(5);
    damage(files(/log/), kind);
    expect(await refresh(6)).toBe('today $21.00');
    expect(await refresh(7)).toBe('today $22.00');
    expect(check().damaged).toContain(name === 'short' ? 'v1-log-0' : 'v1-log-2');
  });

  test.each(Object.keys(DAMAGE))('is a lower bound until midnight when every file is %s', async (kind) => {
    const { refresh, files } = released(name);
    await refresh(5);
    damage(files(/./), kind);
    expect(await refresh(6)).toContain('≥');
    expect(await refresh(7)).toContain('≥');
    expect(await refresh(8, NOW + 86_400_000)).toBe('today $1.00');
  });

  test.each(['cut inside a line', 'filled with zeros'])(
    'is a lower bound when its logs were %s before they had a copy',
    async (kind) => {
      const { refresh, files } = released(name);
      damage(files(/log/), kind);
      expect(await refresh(6)).toContain('≥');
      expect(await refresh(7)).toContain('≥');
    },
  );
});
