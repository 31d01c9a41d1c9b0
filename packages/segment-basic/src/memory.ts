import { freemem, totalmem } from 'node:os';
import { type Content, defineSegment, type Exec } from '@statusline-kit/core';

const WORDS = { label: 'mem' };

/** In bytes. */
interface MemoryData {
  used: number;
  total: number;
  percent: number;
}

const GIGABYTE = 1024 ** 3;
const WARNING_PERCENT = 90;

/** macOS fills what is spare with file caches, so next to nothing is ever free. */
async function usedOnMac(exec: Exec): Promise<number> {
  const { stdout } = await exec('/usr/bin/vm_stat');
  const figure = (label: string): number => Number(new RegExp(`${label} +(\\d+)`).exec(stdout)?.[1]);
  const used = (figure('Pages active:') + figure('Pages wired down:')) * figure('page size of');
  if (Number.isNaN(used)) throw new Error('vm_stat printed no page counts');
  return used;
}

/** The machine's memory in use: `mem 9.2G/16.0G`. */
export const memory = defineSegment({
  name: 'memory',
  description: "The machine's memory (RAM) in use",
  keywords: ['ram', 'system'],
  defaults: {},
  fields: { used: 'Bytes in use', total: 'Bytes in all', percent: 'The share in use' },
  priority: 15,
  words: WORDS,
  pure: true,
  load: ({ cache, exec, ttlMs }): Promise<MemoryData> =>
    cache('memory', { ttlMs }, async () => {
      const total = totalmem();
      const used = process.platform === 'darwin' ? await usedOnMac(exec) : total - freemem();
      return { used, total, percent: (100 * used) / total };
    }),
  value: ({ data }): number => data.percent,
  render({ data, words }): Content {
    const size = (bytes: number): string => `${(bytes / GIGABYTE).toFixed(1)}G`;
    const label = { text: `${words.label} `, role: 'muted' } as const;
    const role = data.percent >= WARNING_PERCENT ? 'warning' : 'text';
    return {
      forms: [
        [label, { text: size(data.used), role }, { text: `/${size(data.total)}`, role: 'muted' }],
        [label, { text: `${Math.round(data.percent)}%`, role }],
      ],
    };
  },
});
