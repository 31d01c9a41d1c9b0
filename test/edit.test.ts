import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { BIN, isPosix, ROOT, sandbox } from './sandbox';
import { KEYS, openTerminal } from './terminal';

const { up, down, right, left, enter, escape: esc, tab, backspace, ctrlC, ctrlU } = KEYS;

/** Opens the editor on a config, and waits for its status line. */
async function edit(name?: string, content?: string | object, { box = sandbox(), bin = BIN, env = {} } = {}) {
  const file = name ? box.write(name, content) : join(box.home, 'statusline.config.ts');
  const terminal = openTerminal([bin, 'edit'], { cwd: box.project, env: { ...box.env, ...env } });
  await terminal.sees(/│ .*Opus/);
  return { ...terminal, box, file, read: () => readFileSync(file, 'utf8') };
}

const JSON_FILE = 'home/statusline.config.json';

test('without a terminal it fails and says why', async () => {
  const { code, stderr } = await sandbox().run(['edit']);
  expect([code, stderr]).toEqual([1, expect.stringContaining('edit needs a terminal')]);
});

test('a new user shapes the default line, and the next refresh draws it', async () => {
  const { press, sees, resize, ended, box, file, emulator } = await edit();
  press('a', 'session n');
  await sees(/❯ session-name +Upload retries/);
  press(enter);
  await sees('No room at this width');
  resize(160, 24);
  press('d', 'l', 'inn', backspace);
  await sees(/│ Opus.* · in widgets/);
  press(enter, right, 'd', 't', 'nord', enter);
  await sees(/Row 1 +model +directory \[cost\]/);
  expect(existsSync(file)).toBe(false);
  press('q', 'y');
  expect(await ended).toBe(0);
  await sees('Saved ~');
  expect(emulator.buffer.active.type).toBe('normal');
  expect((await box.frame()).lines[0]).toMatch(/^Opus 5.6 · in project · \$0.42/);
  expect(readFileSync(file, 'utf8')).toContain("theme: 'nord'");
});

test('a preset is tried in the line, and takes the place of the rows', async () => {
  const { press, sees, read } = await edit(JSON_FILE, { theme: 'nord', lines: [['model'], ['clock']] });
  press('p', up);
  await sees(/│ Opus.* · context 41%/);
  press(enter, 's');
  await sees('Saved.');
  expect(JSON.parse(read())).toMatchObject({
    theme: 'nord',
    lines: [['model', 'git', 'context', { use: 'eta' }]],
  });
});

test.each([
  ['y', 'nerd'],
  ['n', undefined],
])('choosing powerline offers the arrows, and takes %s for an answer', async (answer, glyphs) => {
  const { press, sees, read } = await edit(JSON_FILE, { lines: [['model']] });
  press('y', 'power', enter);
  await sees('Use arrows? They need a Nerd Font.');
  press(answer, 's');
  await sees('Saved.');
  expect(JSON.parse(read())).toEqual({ lines: [['model']], style: 'powerline', glyphs });
});

test('comments and code survive, locked parts say so, and an own segment gets a form', async () => {
  const config = `import { cost, defineSegment, model } from 'statusline-kit';

// Warmer than outside.
const room = defineSegment({
  name: 'room',
  defaults: { unit: 'C', isLoud: false },
  schema: { unit: { enum: ['C', 'F'], description: 'The scale.' } },
  render: ({ options }) => {
    console.log('noise');
    return '20°' + options.unit + (options.isLoud ? '!' : '');
  },
});

export default {
  lines: [
    [room(), model(), Date.now() > 0 && cost()], // the only row
  ],
};
`;
  const { press, sees, read, rows } = await edit('home/statusline.config.ts', config);
  press(enter);
  await sees('The scale.');
  press(right, down, enter);
  await sees('│ 20°F! · Opus');
  press('s');
  await sees('Saved.');
  expect(read()).toBe(config.replace('room()', "room({ unit: 'F', isLoud: true })"));
  press(esc);
  await sees('(locked)');
  press(right, right, 'd');
  await sees('That would delete code of yours.');
  expect(rows().join('\n')).not.toContain('noise');
});

test('segments and rows move, and every step can be undone and redone', async () => {
  const config = 'lines:\n  - - model # who\n    - cost\n  - [git]\n';
  const { press, sees, read } = await edit('home/statusline.config.yaml', config);
  press('m', down, right);
  await sees(/│ main.* · Opus/);
  press(down, enter, left, 'm', up, up, enter, 's');
  await sees('Saved.');
  expect(read()).toBe('lines:\n  - - model # who\n  - - cost\n  - [git]\n');
  press('uuuUu', 's');
  await sees(/Row 1.*model.*cost[^$]*Saved/);
  expect(read()).toBe(config);
});

test('a colour is drawn while it is picked, and a value that is wrong is refused with the cause', async () => {
  const { press, sees, read, emulator } = await edit(
    JSON_FILE,
    { lines: [['model']] },
    { env: { NO_COLOR: undefined, COLORTERM: 'truecolor' } },
  );
  press('c', '#12', enter);
  await sees('color: must be');
  press('3456');
  await expect
    .poll(() => emulator.buffer.active.getLine(2).getCell(2).getFgColor(), { timeout: 30_000 })
    .toBe(0x123456);
  press(enter, 'f', '{nmae}', enter);
  await sees(/"?nmae/);
  press(ctrlU, '<{na', tab, '>', enter, 's');
  await sees('Saved.');
  expect(JSON.parse(read()).lines).toEqual([
    [{ use: 'model', display: { style: { color: '#123456' }, format: '<{name}>' } }],
  ]);
});

test('a list of objects is built up an item at a time', async () => {
  const { press, sees, read } = await edit(JSON_FILE, { lines: [['spacer', 'model']] });
  // The form begins with at, format, label, icon and thresholds.
  press(enter, down, down, down, down, enter, enter, down, enter, '5', enter, 's');
  await sees('Saved.');
  expect(JSON.parse(read()).lines[0][0]).toEqual({
    use: 'spacer',
    display: { thresholds: [{ atLeast: 5 }] },
  });
});

test('a command does not run until all of it is typed', async () => {
  const { press, sees, box } = await edit(JSON_FILE, { lines: [['model']] });
  press('a', 'command', enter);
  await sees('command: ');
  const folder = box.root.replaceAll('\\', '/');
  press(`echo ran > "${folder}/out"`, tab);
  await sees('late in a long session');
  await sees(/│ Opus/);
  press('put; echo whole', enter);
  await sees(/│ Opus.* whole/);
  expect(readdirSync(box.root).filter((name) => name.startsWith('out'))).toEqual(['output']);
});

test('other widths and moments can be tried, and a resized window is filled anew', async () => {
  const { press, sees, resize, rows, output } = await edit();
  press('----', tab);
  await sees(/╭─ 40 columns, late in a long session ─+╮ *\n│ Opus.{32} │ *\n/);
  press('++++');
  await sees('80 columns');
  resize(120, 30);
  await sees(/╭─ 120 columns.{105}╮/);
  resize(30, 10);
  await sees('The editor needs');
  resize(60, 20);
  await sees(/^ ~.*\n╭─ 60 columns.{46}╮/);
  expect(rows().filter((row) => row.includes('╭'))).toHaveLength(1);
  // The escape that erases the scrollback.
  if (isPosix) expect(output()).not.toContain('\u001b[3J');
});

test('escapes in a config stay text, and a segment cannot end the editor', async () => {
  const config = `import { defineSegment, model, text } from 'statusline-kit';
    const rude = defineSegment({ name: 'rude', description: 'A\\u001b]0;title\\u0007B', render: () => process.exit(3) });
    export default { lines: [[rude(), text({ text: 'x\\u001b]0;title\\u0007y' }), model()]] };`;
  const { press, sees, output } = await edit('home/statusline.config.ts', config);
  await sees('it called process.exit');
  press(right, enter);
  await sees('Options of text');
  expect(output()).not.toContain('\u001b]0;title');
});

test('a config that does not load can be mended', async () => {
  const box = sandbox();
  const file = box.write(JSON_FILE, { lines: [[{ use: 'spacer', priorty: 1 }, 'gti', 'model']] });
  const { press, sees } = openTerminal([BIN, 'edit'], { cwd: box.project, env: box.env });
  await sees(/does not load[\s\S]*Did you mean "git"\? \(and 1 more\)/);
  press(right, 'd', left, enter, down, 'd', 's');
  await sees(/Opus[\s\S]*Saved/);
  expect(JSON.parse(readFileSync(file, 'utf8'))).toEqual({ lines: [['spacer', 'model']] });
});

test('a change on disk is shown, and is not overwritten unasked', async () => {
  const { press, sees, read, box } = await edit(JSON_FILE, { lines: [['model', 'cost']] });
  press(right, 'd');
  await sees('not saved');
  box.write(JSON_FILE, { lines: [['model', 'clock']] });
  await sees('changed on disk');
  press('s');
  await sees('Something else has changed the file');
  expect(read()).toContain('clock');
  press('r');
  await sees(/\[model\] clock/);
});

test('Ctrl+C asks once, and then leaves the file as it was', async () => {
  const { press, sees, read, ended } = await edit(JSON_FILE, '{ "lines": ["model"] }');
  press('k', ctrlC);
  await sees('Save your edits?');
  press(ctrlC);
  await ended;
  expect(read()).toBe('{ "lines": ["model"] }');
});

test.runIf(isPosix)('a signal gives the terminal back, and leaves no scratch folder', async () => {
  const box = sandbox();
  const TMPDIR = join(box.write('tmp/keep', ''), '..');
  const { kill, ended, emulator } = await edit(undefined, undefined, { box, env: { TMPDIR } });
  kill('SIGTERM');
  expect(await ended).toBe(143);
  await expect.poll(() => emulator.buffer.active.type).toBe('normal');
  expect(readdirSync(TMPDIR)).toEqual(['keep']);
});

test("a project's config must be trusted first, and then stays trusted", async () => {
  const box = sandbox();
  const name = 'project/statusline.config.ts';
  const config = "import { model } from 'statusline-kit';\nexport default { lines: [[model()]] };\n";
  box.write(name, config);
  const refused = openTerminal([BIN, 'edit'], { cwd: box.project, env: box.env });
  expect(await refused.ended).toBe(1);
  await expect.poll(() => refused.rows().join('')).toMatch(/is ?not ?trusted/);

  await box.run(['trust']);
  const { press, ended } = await edit(name, config, { box });
  press('a', 'cost', enter, 'qy');
  await ended;
  expect((await box.frame()).lines).toEqual(['Opus 5.6 · $0.42']);
});

test('it runs from the installed copy, whatever CI and DEV say', async () => {
  const box = sandbox();
  await box.run(['install']);
  const [build] = readdirSync(join(box.state, 'app'));
  const bin = join(box.state, 'app', build, 'dist', 'statusline.cjs');
  const { press, ended } = await edit(undefined, undefined, { box, bin, env: { CI: 'true', DEV: 'true' } });
  press('q');
  expect(await ended).toBe(0);
});

test("no other bundle holds the editor's libraries", () => {
  const dist = join(ROOT, 'dist');
  const holds = (name: string): boolean =>
    /node_modules\/(ink|react|@babel\/parser)\//.test(readFileSync(join(dist, name), 'utf8'));
  expect(readdirSync(dist).filter(holds)).toEqual(['edit.mjs']);
});
