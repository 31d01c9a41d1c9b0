import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { ROOT } from './sandbox';

test('only tree.ts calls the file functions that fail on Windows', () => {
  const sources = readdirSync(join(ROOT, 'packages'))
    .filter((name) => name !== 'claude-plugin')
    .flatMap((name) =>
      readdirSync(join(ROOT, 'packages', name, 'src'), { recursive: true }).map((file) =>
        join('packages', name, 'src', String(file)),
      ),
    )
    .filter((file) => /\.tsx?$/.test(file) && !/\.test\.|fixtures/.test(file));
  const callers = sources.filter((file) =>
    /\b(cp|rm|rename)Sync\(/.test(readFileSync(join(ROOT, file), 'utf8')),
  );
  expect(callers).toEqual([join('packages', 'core', 'src', 'state', 'tree.ts')]);
});
