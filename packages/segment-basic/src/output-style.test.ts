import { conformance, draw } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { outputStyle } from './output-style';

const input = { output_style: { name: 'Explanatory' } };

conformance(test, outputStyle(), { input });

test('names the style after a label in the configured language', async () => {
  expect((await draw(outputStyle(), { input })).text).toBe('style Explanatory');
  expect((await draw(outputStyle(), { input, config: { locale: 'ko' } })).text).toBe('스타일 Explanatory');
});

test('takes no room for the default style', async () => {
  expect((await draw(outputStyle(), { input: { output_style: { name: 'default' } } })).status).toBe('empty');
});
