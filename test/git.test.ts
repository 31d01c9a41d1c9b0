import { chmodSync, readFileSync } from 'node:fs';
import { delimiter, dirname } from 'node:path';
import { expect, test, vi } from 'vitest';
import { isPosix, isRunning, sandbox } from './sandbox';

test.skipIf(!isPosix)(
  'while git hangs, frames have the branch, never look clean, and start one git',
  async () => {
    const { root, env, write, git, frame, run } = sandbox();
    git('init', '--initial-branch=topic');
    write('home/statusline.config.json', { lines: [['git']] });
    const hanging = write('bin/git', `#!/bin/sh\necho $$ >> "${root}/pids"\nexec sleep 40\n`);
    chmodSync(hanging, 0o755);
    const refresh = async () =>
      (await frame({ env: { PATH: `${dirname(hanging)}${delimiter}${env.PATH}` } })).segments[0];
    const pids = () => readFileSync(`${root}/pids`, 'utf8').match(/\d+/g);

    expect(await refresh()).toMatchObject({ text: 'topic?', data: { branch: 'topic', dirty: null } });
    await vi.waitFor(() => expect(pids()).toHaveLength(1), { timeout: 15_000 });
    for (const segment of await Promise.all([refresh(), refresh()])) expect(segment.text).toBe('topic?');
    expect(pids()).toHaveLength(1);

    await run(['stop']);
    await vi.waitFor(() => expect(isRunning(Number(pids()[0]))).toBe(false));
  },
);
