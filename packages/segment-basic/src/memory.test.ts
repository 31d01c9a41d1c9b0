import { totalmem } from 'node:os';
import { draw } from 'statusline-kit/testing';
import { afterEach, expect, test, vi } from 'vitest';
import { memory } from './memory';

afterEach(() => vi.restoreAllMocks());

test("shows the memory in use out of the machine's", async () => {
  const { text, data } = await draw(memory());
  expect(text).toMatch(/^mem \d+\.\dG\/\d+\.\dG$/);
  expect(data).toMatchObject({ total: totalmem() });
});

test.skipIf(process.platform === 'win32')('leaves out the file caches of macOS', async () => {
  vi.spyOn(process, 'platform', 'get').mockReturnValue('darwin');
  const printed =
    'Mach Virtual Memory Statistics: (page size of 16384 bytes)\nPages active:  49152.\nPages inactive:  99999.\nPages wired down:  16384.\n';
  expect((await draw(memory(), { exec: { '/usr/bin/vm_stat': printed } })).text).toMatch(/^mem 1\.0G\//);
});
