import { conformance, draw } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { field } from './field';

const input = { brand_new: { dirs: ['a', 'b'], on: false, count: 0, nested: { x: 1 } } };

conformance(test, field({ path: 'model.display_name' }));

test.each([
  ['cost.total_lines_added', '156'],
  ['brand_new.count', '0'],
  ['brand_new.on', 'false'],
  ['brand_new.dirs', 'a, b'],
  ['.brand_new.dirs[1]', 'b'],
  ['brand_new.nested', '{"x":1}'],
  ['brand_new.missing', ''],
  ['model.constructor.name', ''],
])('%s shows %j', async (path, text) => {
  expect((await draw(field({ path }), { input })).text).toBe(text);
});

test('its value takes a format and a condition', async () => {
  const lines = (atLeast) =>
    draw(field({ path: 'cost.total_lines_added', when: { atLeast }, display: { format: '+{value}' } }));
  expect(await lines(100)).toMatchObject({ text: '+156', data: { value: 156 } });
  expect((await lines(200)).status).toBe('empty');
});

test('without a path it says what to set', async () => {
  expect((await draw(field())).error.message).toContain('Set the option `path`');
});
