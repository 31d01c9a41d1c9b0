import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../../../test/scratch';
import { untilChanged } from './watch';

test('a config that appears during a draw is a change', { timeout: 10_000 }, async () => {
  const folder = scratch();
  const drawnAt = Date.now() - 5000;
  writeFileSync(join(folder, 'statusline.config.json'), '{}');
  await expect(untilChanged([folder], drawnAt)).resolves.toBeUndefined();
});
