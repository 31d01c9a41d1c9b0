import { expect, test } from 'vitest';
import { sandbox } from './sandbox';

test("a window's engine shows another window's spending at its next refresh", async () => {
  const { frame, write, transcript } = sandbox();
  write(transcript, '');
  write('home/statusline.config.json', { budgetMs: 10_000, lines: [['today']] });
  async function today(session_id: string, usd: number) {
    const input = { session_id, cost: { total_cost_usd: usd } };
    return (await frame({ input, args: ['--now', '1800000000000'] })).segments[0]?.data;
  }
  await today('a', 0);
  await today('b', 0);
  expect(await today('a', 2)).toMatchObject({ usd: 2 });
  expect(await today('a', 2)).toMatchObject({ usd: 2 });
  expect(await today('b', 3)).toMatchObject({ usd: 5 });
  expect(await today('a', 2)).toMatchObject({ usd: 5 });
});
