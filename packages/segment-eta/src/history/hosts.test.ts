import { segmentStore } from '@statusline-kit/core/internal';
import { expect, test } from 'vitest';
import { scratch } from '../../../../test/scratch';
import { historyIn } from './hosts';
import { append, TURNS } from './log';
import { countHistory, summarize } from './summarize';
import { forget } from './upkeep';

const turnAt = (startedAt) => ({ startedAt, mark: 0, workS: 30, calls: 2, shortGapsS: 0, skill: null });

test("each host has its own turns, Claude Code's are where they were, and all are forgotten together", () => {
  const store = segmentStore(scratch(), { name: 'eta' });
  append(store, TURNS, [turnAt(1000)]);
  append(historyIn(store, 'codex'), TURNS, [turnAt(2000), turnAt(3000)]);
  summarize(historyIn(store, 'codex'));
  const counts = ['claude', 'codex', 'qwen'].map((host) => countHistory(historyIn(store, host)).turns);
  expect(counts).toEqual([1, 2, 0]);
  expect(historyIn(store, 'claude').keys()).toEqual(['turns-v1-197001']);
  expect(forget(store)).toMatchObject({ turns: 3, newer: [] });
});
