import { conformance, draw } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { spacer } from './spacer';
import { text } from './text';

conformance(test, spacer());

test('pushes what follows to the last cell, with no separator', async () => {
  const config = { lines: [[text({ text: 'left' }), spacer(), text({ text: 'right' })]] };
  expect((await draw(config, { width: 20 })).lines).toEqual([`left${' '.repeat(11)}right`]);
});
