import { todos } from '@statusline-kit/segment-activity';
import { eta } from '@statusline-kit/segment-eta';
import { draw, transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';

test('eta and todos on one line count the tasks in one way', async () => {
  const list = ['completed', 'completed', 'in_progress', 'pending'].map((status, at) => ({
    content: `Task ${'ABCD'[at]}`,
    status,
  }));
  const session = transcript().prompt().call('TodoWrite', { todos: list }).result().wait(60_000).call('Bash');
  const { lines } = await draw({ lines: [[eta(), todos()]] }, { transcript: session });
  expect(lines).toEqual([expect.stringMatching(/ 2\/4 steps .*▸ 2\/4 Task C$/)]);
});
