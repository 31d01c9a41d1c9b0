import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { KINDS } from '../packages/import/src/widgets/carry';
import { BIN, sandbox } from './sandbox';
import { KEYS, openTerminal } from './terminal';

const PEER_FILE = 'home/.config/ccstatusline/settings.json';
const AWKWARD = `it's "\${1}" \`a\` \\ #{b}: `;
const LAYOUT = {
  version: 3,
  lines: [
    [
      { type: 'model' },
      { type: 'separator' },
      { type: 'custom-text', customText: AWKWARD },
      { type: 'session-cost', rawValue: true },
    ],
    [],
  ],
};
const DRAWN = [`Model: Opus 5.6 | ${AWKWARD}$0.42`];

test("the peer's layout becomes the home config, and a second import overwrites nothing unasked", async () => {
  const { run, write, frame, home } = sandbox();
  write(PEER_FILE, LAYOUT);
  const { code, stdout } = await run(['import']);
  expect([code, stdout]).toEqual([0, expect.stringMatching(/Model: Opus.*Carried 4 of 4 widgets.*Wrote/s)]);
  expect((await frame()).lines).toEqual(DRAWN);

  const config = write('home/statusline.config.ts', '// mine');
  expect(await run(['import'])).toMatchObject({ code: 1, stderr: expect.stringContaining('already exists') });
  expect(await run(['import', '--json', '--out', config])).toMatchObject({ code: 1, stdout: '' });
  expect(readFileSync(config, 'utf8')).toBe('// mine');
  expect((await run(['import', '--force'])).code).toBe(0);
  expect(readFileSync(join(home, 'statusline.config.ts.bak'), 'utf8')).toBe('// mine');
});

test('the time left and the context bar are offered, and added only when wanted', async () => {
  const { run, write, frame, env, project } = sandbox();
  write(PEER_FILE, LAYOUT);
  const names = async () => (await frame()).segments.map(({ name }) => name);
  expect((await run(['import'])).stdout).toMatch(/no time left.*█.*min left.*--extras/s);
  expect(await names()).not.toContain('eta');
  expect((await run(['import', '--force', '--no-extras'])).stdout).not.toContain('time left');
  await run(['import', '--force', '--extras']);
  expect(await names()).toEqual(expect.arrayContaining(['model', 'context-bar', 'eta']));

  const { sees, press, ended } = openTerminal([BIN, 'import', '--out', 'asked.json'], { cwd: project, env });
  await sees('Add them, as one more row?');
  press(KEYS.enter);
  expect(await ended).toBe(0);
  expect(readFileSync(join(project, 'asked.json'), 'utf8')).toContain('"eta"');
});

test.each(['mjs', 'cjs', 'json', 'yaml'])('a config written as .%s draws the same', async (extension) => {
  const { run, write, frame, root } = sandbox();
  const out = join(root, 'new', `line.${extension}`);
  const { stdout } = await run(['import', write('peer.json', LAYOUT), '--out', out, '--json']);
  expect(JSON.parse(stdout).widgets.map(({ as }) => as)).toEqual(['model', 'separator', 'text', 'cost']);
  expect((await frame({ args: ['--config', out] })).lines).toEqual(DRAWN);
  expect(readdirSync(join(root, 'new'))).toEqual([`line.${extension}`]);
});

test('every widget gives a config with no problem', async () => {
  const { run, write, root } = sandbox();
  const metadata = {
    display: 'slider',
    hide: 'zero,empty',
    invert: 'true',
    showReclaimed: 'true',
    absolute: 'true',
  };
  const row = [...KINDS.keys()].flatMap((type) => [
    { type },
    { type, rawValue: true, metadata, maxWidth: 1 },
  ]);
  const layout = {
    lines: [row],
    powerline: { enabled: true, theme: 'tokyonight' },
    defaultPadding: ' ',
    defaultPaddingSide: 'left',
  };
  const out = join(root, 'all.json');
  await run(['import', write('peer.json', layout), '--out', out, '--json']);
  expect(await run(['preview', 'idle', '--config', out])).toMatchObject({ code: 0, stderr: '' });
});

test('importing runs none of the commands, and lists them as text', async () => {
  const { run, write, root } = sandbox();
  const commandPath = `echo ran > "${join(root, 'ran')}" # \x1b[2J`;
  write(PEER_FILE, { lines: [[{ type: 'custom-command', commandPath }]] });
  const { stdout } = await run(['import']);
  expect(stdout).toContain('echo ran');
  expect(stdout).not.toContain('\x1b');
  expect(existsSync(join(root, 'ran'))).toBe(false);
});

test.each([
  ['is missing', null, 1, 'does not exist', false],
  ['is empty', '', 1, 'is empty', false],
  ['is cut short', JSON.stringify(LAYOUT).slice(0, 60), 1, 'cut short', true],
  ['is of a newer version', { ...LAYOUT, version: 7 }, 0, 'version 7', true],
  [
    'has an unknown widget',
    { lines: [[{ type: 'weather' }, { type: 'model' }]] },
    0,
    '"weather" is an unknown',
    true,
  ],
  ['has only unknown widgets', { lines: [[{ type: 'weather' }]] }, 1, 'nothing was written', false],
])('when the file %s, that is said and the rest is carried', async (_, content, status, cause, isWritten) => {
  const { run, write, home } = sandbox();
  if (content !== null) write(PEER_FILE, content);
  const { code, stdout, stderr } = await run(['import']);
  expect([code, stdout + stderr]).toEqual([status, expect.stringContaining(cause)]);
  expect(existsSync(join(home, 'statusline.config.ts'))).toBe(isWritten);
});

test.each([
  ['npx -y ccstatusline@latest', / import$/m],
  ['ccstatusline --config ~/line.json', / import \S*line\.json/],
  ['my-ccstatusline-like', null],
])('without a terminal, an install over `%s` at most hints at the import', async (command, hint) => {
  const { run, write, home } = sandbox();
  write(PEER_FILE, LAYOUT);
  write('home/line.json', LAYOUT);
  write('home/.claude/settings.json', { statusLine: { type: 'command', command } });
  const { stdout } = await run(['install']);
  if (hint) expect(stdout).toMatch(hint);
  else expect(stdout).not.toContain('layout');
  expect(existsSync(join(home, 'statusline.config.ts'))).toBe(false);
});
