import { existsSync, linkSync, lstatSync, readFileSync, renameSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { transcript } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { isPosix, isRunning, PATIENT, ROOT, sandbox } from './sandbox';

const textsOf = ({ segments }) => segments.map(({ text }) => text);

test("another program's files in our folders outlast install, a refresh and stop", async () => {
  const box = sandbox();
  const names = ['engines/list', 'windows/1', 'cache/errors', 'types/index.d.ts', 'types/schema.json'];
  const theirs = names.map((name) => box.write(join(box.state, name), 'theirs'));
  await box.run(['install']);
  await box.frame({ args: ['--config', box.write('config.json', { lines: [['command']] })] });
  await box.run(['stop']);
  expect(theirs.map((file) => readFileSync(file, 'utf8'))).toEqual(names.map(() => 'theirs'));
});

test.runIf(isPosix)('a save that runs out of room leaves a hard-linked file whole', async () => {
  const box = sandbox();
  const old = 'old\n'.repeat(100);
  const file = box.write('config.ts', old);
  linkSync(file, join(box.root, 'other.ts'));
  const save = box.write(
    'save.mts',
    `import { replaceFile } from ${JSON.stringify(join(ROOT, 'packages/core/src/state/replace.ts'))};
    replaceFile(${JSON.stringify(file)}, 'new\\n'.repeat(1_000_000));`,
  );
  const limited = ['-c', 'ulimit -f 2000; exec "$0" --import tsx "$1"', process.execPath, save];
  const { stderr } = await box.start('sh', limited, { cwd: ROOT }).ended;
  expect(stderr).toContain('EFBIG');
  expect(readFileSync(file, 'utf8')).toBe(old);
});

test.runIf(isPosix).each(['init', 'import'])(
  '%s --force writes through a link, and keeps a copy',
  async (command) => {
    const box = sandbox();
    box.write('home/.config/ccstatusline/settings.json', { version: 3, lines: [[{ type: 'model' }]] });
    const [target, link] = [box.write('dotfiles/line.ts', '// old'), join(box.home, 'statusline.config.ts')];
    symlinkSync(target, link);
    await box.run([command, '--force']);
    expect(lstatSync(link).isSymbolicLink()).toBe(true);
    expect(readFileSync(target, 'utf8')).toContain('defineConfig');
    expect(readFileSync(`${link}.bak`, 'utf8')).toBe('// old');
  },
);

test('six trust commands at once are all recorded', async () => {
  const box = sandbox();
  const folders = [1, 2, 3, 4, 5, 6].map((number) => join(box.root, `project-${number}`));
  for (const folder of folders)
    box.write(join(folder, 'statusline.config.ts'), `export default {}; // ${folder}`);
  await Promise.all(folders.map((folder) => box.run(['trust', folder])));
  const trusted = JSON.parse(readFileSync(join(box.state, 'trust.json'), 'utf8')).folders;
  expect(Object.keys(trusted).sort()).toEqual(folders);
});

test("a segment with a built-in's name has a store of its own, with what it stored before", async () => {
  const box = sandbox();
  box.write(box.transcript, '');
  box.write(join(box.state, 'data/today/note.json'), '"kept"');
  const lostBefore = box.write(join(box.state, 'data/today/v2-lost-before.json'), '1');
  box.write(
    'home/statusline.config.ts',
    `import { defineSegment, today } from 'statusline-kit';
    const mine = defineSegment({
      name: 'today',
      load({ store }) {
        for (const key of store.keys()) if (key !== 'note') store.delete(key);
        return [store.keys(), store.get('note')].join();
      },
      render: ({ data }) => data,
    });
    export default { budgetMs: 5000, lines: [[today({ burnRate: false }), mine()]] };`,
  );
  for (const total_cost_usd of [0, 2]) await box.frame({ input: { cost: { total_cost_usd } } });
  expect(textsOf(await box.frame({ input: { cost: { total_cost_usd: 3 } } }))).toEqual([
    'today $3.00',
    'note,kept',
  ]);
  expect(existsSync(lostBefore)).toBe(true);
});

test('what a segment changes in what it is given, no other segment sees', async () => {
  const box = sandbox();
  box.write(box.transcript, String(transcript().prompt().call('Read')));
  box.write(
    'home/statusline.config.ts',
    `import { cost, defineSegment, field } from 'statusline-kit';
    const names = (change) => ({
      name: 'names', version: 1, scope: 'session', initial: () => '',
      step(seen, event) { change(event); return event.name ?? seen; },
    });
    const careless = defineSegment({
      name: 'careless',
      load({ input, env, transcript }) {
        input.cost.total_cost_usd = 99;
        env.COLUMNS = 'changed';
        return transcript.reduce(names((event) => { event.name = 'changed'; }));
      },
      render({ input }) { input.session_name = 'changed'; return 'x'; },
    });
    const witness = defineSegment({
      name: 'witness',
      load: async ({ env, transcript }) => [(await transcript.reduce(names(() => {}))).state, env.COLUMNS],
      render: ({ data, input }) => [...data, input.session_name].join(),
    });
    export default { budgetMs: 5000, lines: [[careless(), cost(), witness()]] };`,
  );
  expect(textsOf(await box.frame({ input: { session_name: 'Login' } }))).toEqual([
    'x',
    '$0.42',
    'Read,120,Login',
  ]);
});

test.runIf(isPosix)(
  "a command's background job does not hold up its output, and ends with the engine",
  async () => {
    const box = sandbox();
    const pidFile = join(box.root, 'pid');
    const command = `sleep 60 & echo $! > "${pidFile}"; echo OLD`;
    box.write('home/statusline.config.json', { budgetMs: 15_000, lines: [[{ use: 'command', command }]] });
    expect((await box.frame()).lines).toEqual(['OLD']);
    const pid = Number(readFileSync(pidFile, 'utf8'));
    expect(isRunning(pid)).toBe(true);
    await box.run(['stop']);
    await expect.poll(() => isRunning(pid), PATIENT).toBe(false);
  },
);

test("a session's figures go on when the host names a transcript that it never makes", async () => {
  const box = sandbox();
  box.write('home/statusline.config.json', { budgetMs: 5000, lines: [['compactions']] });
  const [real, named] = ['main', 'worktree'].map((folder) =>
    join(box.home, '.claude/projects', folder, 'session-1.jsonl'),
  );
  box.write(real, String(transcript().prompt().compact()));
  const linesWith = async (transcript_path) => (await box.frame({ input: { transcript_path } })).lines;
  expect(await linesWith(named)).toEqual(['compacted 1x']);
  renameSync(real, box.write(named, ''));
  expect([existsSync(real), await linesWith(named)]).toEqual([false, ['compacted 1x']]);
});
