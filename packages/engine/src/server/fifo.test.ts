import { existsSync } from 'node:fs';
import { open } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { scratch } from '../../../../test/scratch';
import { serveFifos } from './fifo';

// As on macOS during a long write: the reader is woken for the short write before it, and no more.
vi.mock('node:net', async (original) => {
  const { Socket } = await original<typeof import('node:net')>();
  class WokenOnce extends Socket {
    constructor(options) {
      super(options);
      if (options.readable) this.once('data', () => Reflect.get(this, '_handle').readStop());
    }
  }
  return { Socket: WokenOnce };
});

test.skipIf(process.platform === 'win32')('a request that is longer than a FIFO arrives whole', async () => {
  const folder = scratch();
  const draw = vi.fn(async (_request) => '');
  serveFifos(folder, 'build', draw)();
  const fifo = join(folder, 'fifo', 'in');
  await expect.poll(() => existsSync(fifo), { timeout: 30_000 }).toBe(true);

  const input = JSON.stringify({ text: '상태'.repeat(50_000) });
  const client = await open(fifo, 'w');
  await client.write('build\0');
  await client.write(`/\0${input}\0\0`);
  await client.close();
  await expect.poll(() => draw.mock.calls[0]?.[0].rawInput, { timeout: 30_000 }).toBe(`${input}\n`);
});
