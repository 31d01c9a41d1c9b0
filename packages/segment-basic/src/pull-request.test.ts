import { conformance, draw } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { pullRequest } from './pull-request';

const url = 'https://example.com/acme/widgets/pull/128';
const open = (more = {}) => ({ input: { pr: { number: 128, url, review_state: 'approved', ...more } } });

conformance(test, pullRequest(), open());

test.each([
  [{}, 'PR #128 approved'],
  [{ review_state: 'changes_requested' }, 'PR #128 changes requested'],
  [{ review_state: 'merge_queued' }, 'PR #128 merge queued'],
  [{ review_state: null }, 'PR #128'],
  [{ kind: 'mr', review_state: 'draft' }, 'MR !128 draft'],
])('shows %o as %s', async (pr, shown) => {
  expect((await draw(pullRequest(), open(pr))).text).toBe(shown);
});

test('keeps its link and its state when it shrinks', async () => {
  const drawn = await draw(pullRequest(), { ...open(), width: 8 });
  expect(drawn.text).toBe('#128 ✓');
  expect(drawn.styledLines[0]).toContain(`]8;;${url}`);
});

test('shows nothing without a pull request', async () => {
  expect((await draw(pullRequest(), { input: { pr: null } })).status).toBe('empty');
});
