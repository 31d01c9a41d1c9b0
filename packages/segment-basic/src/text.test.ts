import { conformance, draw } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { text } from './text';

conformance(test, text({ text: 'staging' }));

test('shows its text, as a link if it has one', async () => {
  const drawn = await draw(text({ text: 'CI', link: 'https://example.com/ci' }));
  expect(drawn.text).toBe('CI');
  expect(drawn.styledLines[0]).toContain(']8;;https://example.com/ci');
});

test('takes no room without text', async () => {
  expect((await draw(text())).status).toBe('empty');
});
