import { mkdtempSync, realpathSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { removePath } from '@statusline-kit/core/internal';
import { onTestFinished } from 'vitest';

/** An empty folder that is removed when the test ends. */
export function scratch(): string {
  const folder = realpathSync.native(mkdtempSync(join(tmpdir(), 'statusline-test-')));
  onTestFinished(() => removePath(folder));
  return folder;
}
