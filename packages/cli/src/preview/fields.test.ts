import { builtIns } from '@statusline-kit/config';
import { isFields } from '@statusline-kit/core';
import { formatProblems } from '@statusline-kit/core/internal';
import { openStage, situations } from '@statusline-kit/testing/preview';
import { expect, test } from 'vitest';

function pathsIn(data) {
  return Object.entries(data).flatMap(([key, value]) =>
    isFields(value) ? pathsIn(value).map((path) => `${key}.${path}`) : key,
  );
}

test("a format may name every field of every built-in's sample data", async () => {
  const loading = [...builtIns.values()].filter(
    ({ definition }) => definition.load && definition.name !== 'command',
  );
  expect(
    loading.filter(({ definition }) => !definition.fields).map(({ definition }) => definition.name),
  ).toEqual([]);
  const config = { lines: loading.map((factory) => factory()) };
  const stage = openStage({ PATH: process.env.PATH });
  const { segments } = await stage.drawSituation(situations['mid-turn'], { config, columns: 120 });
  const problems = segments.flatMap(({ name, data }, index) => {
    const format = pathsIn(data ?? {})
      .map((path) => `{${path}}`)
      .join('');
    return formatProblems({ format }, loading[index].definition).map((problem) => `${name}: ${problem}`);
  });
  expect(segments.filter(({ data }) => data !== null).length).toBeGreaterThan(10);
  expect(problems).toEqual([]);
});
