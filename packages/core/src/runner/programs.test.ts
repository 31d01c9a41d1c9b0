import { EventEmitter } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, relative } from 'node:path';
import { inShell } from '@statusline-kit/hosts';
import { beforeEach, describe, expect, test, vi } from 'vitest';
import { withSystemCase } from './environment';
import { killTree } from './processes';
import { directly } from './programs';

const spawn = vi.hoisted(() => vi.fn());
vi.mock('node:child_process', () => ({ spawn }));

describe('on Windows', () => {
  let root: string;
  beforeEach(() => {
    root = mkdtempSync(join(tmpdir(), 'statusline-test-'));
    vi.spyOn(process, 'platform', 'get').mockReturnValue('win32');
    return () => {
      vi.restoreAllMocks();
      rmSync(root, { recursive: true });
    };
  });

  function program(path) {
    const file = join(root, path);
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, '');
    return file;
  }
  const pathOf = (...files) => ({ Path: files.map(dirname).join(delimiter) });

  test('a program is taken only from an absolute folder of PATH, quoted or not', () => {
    const [planted, real] = [program('repository/git.exe'), program('Git/git.exe')];
    const nearby = relative('.', dirname(planted)).replace(/^\w:/, '.');
    const Path = ['', '.', nearby, `"${dirname(real)}"`].join(delimiter);
    expect(directly('git', [], { Path }).file).toBe(real);
    expect(() => directly('git', [], { Path: nearby })).toThrow('spawn git ENOENT');
  });

  test.each(['cmd', 'mingw64/bin'])(
    "a command line runs in Git's bash and not WSL's, given git in %s",
    (bin) => {
      const env = pathOf(program('System32/bash.exe'), program('ps/pwsh.exe'), program(`Git/${bin}/git.exe`));
      const file = program('Git/bin/bash.exe');
      expect(inShell('echo $HOME', env)).toEqual({ file, args: ['-c', 'echo $HOME'], shell: false });
    },
  );

  test('the bash that Claude Code was told to use comes first', () => {
    program('Git/bin/bash.exe');
    const file = program('msys/bash.exe');
    const env = { ...pathOf(program('Git/cmd/git.exe')), CLAUDE_CODE_GIT_BASH_PATH: file };
    expect(inShell('date', env).file).toBe(file);
  });

  test('git-bash.exe is passed over, and Program Files comes before PATH', () => {
    const file = program('Programs/Git/bin/bash.exe');
    program('Portable/bin/bash.exe');
    const env = {
      ...pathOf(program('Portable/cmd/git.exe')),
      ProgramFiles: join(root, 'Programs'),
      CLAUDE_CODE_GIT_BASH_PATH: program('Portable/git-bash.exe'),
    };
    expect(inShell('date', env).file).toBe(file);
  });

  test("PowerShell's execution policy holds where Claude Code is told to respect it", () => {
    const env = { ...pathOf(program('7/pwsh.exe')), CLAUDE_CODE_POWERSHELL_RESPECT_EXECUTION_POLICY: '1' };
    expect(inShell('npx tool', env).args).not.toContain('Bypass');
  });

  test('with no Git Bash, a command line runs in the newest PowerShell, without its profile', () => {
    const [old, file] = [program('v1.0/powershell.exe'), program('7/pwsh.exe')];
    const args = ['-NoProfile', '-NonInteractive', '-ExecutionPolicy', 'Bypass', '-Command', 'Get-Date'];
    expect(inShell('Get-Date', pathOf(old, file))).toEqual({ file, args, shell: false });
    expect(inShell('Get-Date', pathOf(old)).file).toBe(old);
  });

  test('a variable is read, replaced and removed in any letter case', () => {
    const env = Object.assign(withSystemCase({ Path: 'old', Temp: 'here' }), { PATH: 'new' });
    expect([env.path, 'TEMP' in env]).toEqual(['new', true]);
    delete env.TEMP;
    expect({ ...env }).toEqual({ Path: 'new' });
  });

  test.each([0, 1])(
    "a tree is killed by the system's taskkill, unseen, which exits with %i",
    async (code) => {
      const kill = vi.spyOn(process, 'kill').mockReturnValue(true);
      const child = new EventEmitter();
      spawn.mockReturnValue(child);
      const killed = killTree(4242);
      child.emit('exit', code);
      await killed;
      expect(spawn).toHaveBeenLastCalledWith(
        expect.stringMatching(/System32.taskkill\.exe$/),
        ['/f', '/t', '/pid', '4242'],
        expect.objectContaining({ windowsHide: true }),
      );
      expect(kill.mock.calls).toEqual(code === 0 ? [] : [[4242, 'SIGKILL']]);
    },
  );
});
