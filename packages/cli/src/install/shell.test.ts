import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { commandsOf, savedCommand, typedPath } from './shell';

function onWindows(home, shell = 'powershell') {
  const entry = `${home}\\.claude\\statusline\\statusline`;
  return savedCommand({ launcher: '', batch: `${entry}.cmd`, script: `${entry}.cjs` }, shell);
}

test('Git Bash leaves it to cmd.exe to start Node, unless that would misread the path', () => {
  expect(onWindows('C:\\Users\\First Last', 'git-bash')).toBe(
    '"C:/Users/First Last/.claude/statusline/statusline.cmd"',
  );
  expect(onWindows('C:\\Users\\R&D', 'git-bash')).toBe(
    'node "C:/Users/R&D/.claude/statusline/statusline.cjs"',
  );
});

test('for PowerShell the first word is bare and the script is quoted, with forward slashes', () => {
  expect(onWindows('C:\\Users\\First Last')).toBe(
    'node "C:/Users/First Last/.claude/statusline/statusline.cjs"',
  );
  expect(onWindows("C:\\Users\\O'Neil")).toBe(`node "C:/Users/O'Neil/.claude/statusline/statusline.cjs"`);
});

test('on Windows a dollar sign is kept from both shells, or the path is refused', () => {
  expect(onWindows('C:\\Users\\$am')).toBe("node 'C:/Users/$am/.claude/statusline/statusline.cjs'");
  expect(() => onWindows("C:\\Users\\$am O'Neil")).toThrow(/CLAUDE_CONFIG_DIR/);
});

test.skipIf(process.platform === 'win32')(
  'sh reads the launcher as one word, whatever its path holds',
  () => {
    const launcher = `/home/o'neil "x" $HOME \`id\` \\ 상태/statusline.sh`;
    const command = savedCommand({ launcher, script: '' }, 'sh');
    const printed = execFileSync('sh', ['-c', command.replace('{ . ', '{ printf %s ')], { encoding: 'utf8' });
    expect(printed).toBe(launcher);
    expect(commandsOf(command, '/home/me')).toEqual([['.', launcher]]);
  },
);

test('a path to type starts at ~ and is quoted only where needed', () => {
  expect(typedPath('/home/me/.claude/a.cjs', '/home/me', 'linux')).toBe('~/.claude/a.cjs');
  expect(typedPath('/home/me/my profile/a.cjs', '/home/me', 'linux')).toBe("~/'my profile/a.cjs'");
  expect(typedPath('/home/meg/a.cjs', '/home/me', 'linux')).toBe('/home/meg/a.cjs');
});

test('the words of a command have the home folder filled in', () => {
  expect(commandsOf('bash ~/a.sh 2>&1 | "$HOME/b c" >/dev/null', '/h')).toEqual([
    ['bash', '/h/a.sh'],
    ['/h/b c'],
  ]);
});
