import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Env } from '@statusline-kit/core/internal';

/** Makes a small repository in `parent`: two commits ahead, with an edit under way. Without git it is just a folder. */
export function makeSampleProject(parent: string, { PATH, SystemRoot }: Env): string {
  const cwd = join(parent, 'widgets');
  // None of the user's git settings apply, so nothing asks to sign a commit or runs a hook.
  const env = { PATH, SystemRoot, HOME: parent, GIT_CONFIG_NOSYSTEM: '1' };
  const git = (...args: string[]): void =>
    void spawnSync('git', ['-c', 'user.name=Sample', '-c', 'user.email=sample@example.com', ...args], {
      cwd,
      env,
    });
  const write = (word: string, lines: number): void =>
    writeFileSync(join(cwd, 'upload.ts'), `// ${word}\n`.repeat(lines));

  mkdirSync(cwd);
  write('before', 12);
  git('init', '--initial-branch=base');
  git('add', '.');
  git('commit', '--message=Upload files');
  git('checkout', '--track', '-b', 'main');
  for (const message of ['Report failures', 'Time out'])
    git('commit', '--allow-empty', `--message=${message}`);
  write('after', 84);
  return cwd;
}
