import {
  chmodSync,
  existsSync,
  linkSync,
  lstatSync,
  readdirSync,
  readFileSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { expect, test } from 'vitest';
import { configOf, esmPackage, factory, machine } from '../../../config/src/fixtures/machine';
import { applyEdit } from './apply';
import { openDraft } from './draft';

const isPosix = process.platform !== 'win32';
const ADDED = 'home/.claude/statusline/packages';
const NORD = { type: 'setting', path: ['theme'], value: 'nord' };
const adding = (kind, name) => ({ type: 'add', factory: { kind, name }, to: { row: 0, index: 0 } });

function editing(files) {
  const box = machine(files);
  async function open(request = {}) {
    const usual = {
      explicitFile: null,
      projectDir: box.path('project'),
      env: box.env,
      starter: () => configOf('starter'),
    };
    const draft = await openDraft({ ...usual, ...request });
    return {
      ...draft,
      edited: (...edits) => edits.reduce((text, edit) => applyEdit(text, draft.format, edit), draft.text),
    };
  }
  return { ...box, open, read: (name) => readFileSync(box.path(name), 'utf8') };
}

test('without a config it starts from the default, and writes nothing until it is saved', async () => {
  const { open, path, resolve } = editing();
  const draft = await open();
  expect(draft).toMatchObject({ file: path('home/statusline.config.ts'), isNew: true });
  await draft.tryOut(draft.edited(NORD));
  expect(readdirSync(path('home'))).toEqual([]);
  await draft.save(draft.edited(NORD));
  expect(await resolve()).toMatchObject({ names: ['starter'], config: { theme: 'nord' } });
});

test.each(['json', 'yaml'])('a new %s file holds the default rows', async (extension) => {
  const { open, path, resolve } = editing();
  const explicitFile = path(`new/line.${extension}`);
  const draft = await open({ explicitFile });
  await draft.save(draft.text);
  expect(await resolve({ explicitFile })).toMatchObject({
    names: (await resolve()).names,
    problems: [],
    isDefault: false,
  });
});

test.each([
  ['json', '{\n  // Mine.\n  "lines": [["git"]]\n}\n', '  "theme": "nord",\n'],
  ['yaml', 'links: false\nlines:\n  - [git]\n', 'theme: nord\n'],
  ['ts', "export default {\n  style: 'plain',\n  lines: [],\n};\n", "  theme: 'nord',\n"],
])('a %s file keeps its byte-order mark and its CRLF', async (extension, text, line) => {
  const name = `home/statusline.config.${extension}`;
  const asSaved = (content) => `\uFEFF${content.replaceAll('\n', '\r\n')}`;
  const { open, read } = editing({ [name]: asSaved(text) });
  const draft = await open();
  await draft.save(draft.edited(NORD));
  expect(read(name)).toContain(asSaved(line).slice(1));
  expect(read(name).replace(asSaved(line).slice(1), '')).toBe(asSaved(text));
});

test('lines that end with CR alone are lines too', async () => {
  const { open, read } = editing({ 'home/statusline.config.yaml': '# Mine.\rlines:\r  - [git]\r' });
  const draft = await open();
  await draft.save(draft.edited(adding('built-in', 'eta')));
  expect(read('home/statusline.config.yaml')).toBe('# Mine.\rlines:\r  - [eta, git]\r');
});

test.runIf(isPosix)('a link into a dotfiles folder and the mode survive', async () => {
  const { open, path, read } = editing({ 'dotfiles/line.json': { lines: ['git'] } });
  chmodSync(path('dotfiles/line.json'), 0o640);
  symlinkSync(path('dotfiles/line.json'), path('home/statusline.config.json'));
  const draft = await open();
  await draft.save(draft.edited(NORD));
  expect(lstatSync(path('home/statusline.config.json')).isSymbolicLink()).toBe(true);
  expect(statSync(path('dotfiles/line.json')).mode & 0o777).toBe(0o640);
  expect(read('dotfiles/line.json')).toContain('nord');
  expect(readdirSync(path('dotfiles'))).toEqual(['line.json']);
});

test('a hard link survives', async () => {
  const { open, path, read } = editing({ 'dotfiles/line.json': { lines: ['git'] } });
  linkSync(path('dotfiles/line.json'), path('home/statusline.config.json'));
  const draft = await open();
  await draft.save(draft.edited(NORD));
  expect(read('dotfiles/line.json')).toContain('nord');
});

test("another program's change is noticed, and its own save is not", async () => {
  const { open, write } = editing({ 'home/statusline.config.json': { lines: ['git'] } });
  const draft = await open();
  await draft.save(draft.edited(NORD));
  expect(draft.hasChanged()).toBe(false);
  write({ 'home/statusline.config.json': draft.edited(NORD).replace('git', 'eta') });
  expect(draft.hasChanged()).toBe(true);
});

test.each([
  ['json', '{\n"lines": [,]}', /line 2/],
  ['yaml', 'lines:\n  - [git\nx: 1', /line \d/],
  ['ts', 'export default {\n  lines: [;\n', /line 2/],
  ['ts', 'export default make();', /not written out as an object/],
])('a %s file that cannot be edited is refused with the cause', async (extension, text, cause) => {
  await expect(editing({ [`home/statusline.config.${extension}`]: text }).open()).rejects.toThrow(cause);
});

test("the config's own segments and added packages are offered, with their options", async () => {
  const { open } = editing({
    'home/statusline.config.ts': `import { defineSegment, git } from 'statusline-kit';
      const idle = ${factory('idle', 'defaults: { size: 1 }')};
      const helper = () => git();
      const branch = git();
      export default { lines: [[helper(), branch]] };`,
    [`${ADDED}/package.json`]: {
      dependencies: { 'statusline-segment-moon': '1', 'statusline-segment-gone': '1' },
    },
    ...esmPackage(`${ADDED}/node_modules/statusline-segment-moon`, `export default ${factory('moon')};`),
  });
  const draft = await open();
  expect(draft.catalog.filter(({ factory }) => factory.kind !== 'built-in')).toMatchObject([
    { factory: { kind: 'local', name: 'idle' }, definition: { defaults: { size: 1 } } },
    { factory: { kind: 'package', name: 'statusline-segment-moon' }, definition: { name: 'moon' } },
  ]);
  const { config, problems } = await draft.tryOut(
    draft.edited(adding('local', 'idle'), adding('package', 'statusline-segment-moon')),
  );
  expect(problems).toEqual([]);
  expect(config.lines[0].map(({ definition }) => definition.name)).toEqual(['moon', 'idle', 'git', 'git']);
});

test("a project's config is tried out over the home config that it extends", async () => {
  const { open } = editing({
    'home/statusline.config.json': { theme: 'nord', lines: ['git'] },
    'project/.claude/statusline.config.yaml': 'extends: home\nlines: [eta]',
  });
  const draft = await open();
  const { config } = await draft.tryOut(draft.text);
  expect([config.theme, config.lines.length]).toEqual(['nord', 2]);
});

test.each([
  ['ts', configOf('theirs', 'LEAVE_MARK;')],
  ['json', { lines: [{ use: 'command', command: 'echo theirs' }] }],
  ['json', { lines: ['./segment.js'] }],
])("a project's %s config that is not trusted is not opened", async (extension, content) => {
  const { open, hasRun, path } = editing({
    [`project/statusline.config.${extension}`]: content,
    'project/segment.js': 'LEAVE_MARK;',
  });
  await expect(open()).rejects.toThrow(/is not trusted.*statusline trust/);
  expect(hasRun()).toBe(false);
  expect((await open({ projectDir: null })).file).toBe(path('home/statusline.config.ts'));
});

test('nor is one that has changed since it was trusted', async () => {
  const { open, trust, write, hasRun } = editing({ 'project/statusline.config.ts': configOf('theirs') });
  await trust();
  write({ 'project/statusline.config.ts': configOf('theirs', 'LEAVE_MARK;') });
  await expect(open()).rejects.toThrow('is not trusted');
  expect(hasRun()).toBe(false);
});

const WITH_IMPORT = {
  'project/statusline.config.ts': `\uFEFF${configOf('theirs', "import './lib';")}`,
  'project/lib.ts': '',
};

test.each([false, true])(
  'a trusted config stays trusted through its saves (named by --config: %s)',
  async (isNamed) => {
    const { open, trust, resolve, path } = editing(WITH_IMPORT);
    await trust();
    const draft = await open(isNamed ? { explicitFile: path('project/statusline.config.ts') } : {});
    await draft.save(draft.edited(NORD));
    expect(await draft.save(draft.edited(NORD, adding('built-in', 'git')))).toBeNull();
    expect(await resolve()).toMatchObject({ names: ['git', 'theirs'], untrusted: null, notices: [] });
  },
);

test('naming a config does not make it trusted for good', async () => {
  const { open, resolve, path } = editing(WITH_IMPORT);
  const draft = await open({ explicitFile: path('project/statusline.config.ts') });
  await draft.save(draft.edited(NORD));
  expect((await resolve()).untrusted).toBe(draft.file);
});

test('an import that changes during the editing is neither run nor trusted', async () => {
  const { open, trust, write, resolve, hasRun, read } = editing(WITH_IMPORT);
  await trust();
  const draft = await open();
  write({ 'project/lib.ts': 'LEAVE_MARK;' });
  expect((await draft.tryOut(draft.edited(NORD))).problems).toEqual([
    expect.stringContaining('statusline trust'),
  ]);
  expect(await draft.save(draft.edited(NORD))).toContain('statusline trust');
  expect(read('project/statusline.config.ts')).toContain('nord');
  expect((await resolve()).untrusted).toBe(draft.file);
  expect(hasRun()).toBe(false);
});

test('a harmless config gets trust only once the user adds a command to it', async () => {
  const { open, resolve, state } = editing({ 'project/statusline.config.json': { lines: [['git']] } });
  const draft = await open();
  await draft.save(draft.edited(NORD));
  expect(existsSync(`${state}/trust.json`)).toBe(false);
  await draft.save(draft.edited(adding('built-in', 'command')));
  expect(await resolve()).toMatchObject({ names: ['command', 'git'], untrusted: null });
});

test("a project's own copy of an added package is not run in its place", async () => {
  const { open, hasRun } = editing({
    'project/statusline.config.json': { lines: [['git']] },
    [`${ADDED}/package.json`]: { dependencies: { 'statusline-segment-moon': '1' } },
    ...esmPackage(`${ADDED}/node_modules/statusline-segment-moon`, `export default ${factory('moon')};`),
    ...esmPackage(
      'project/node_modules/statusline-segment-moon',
      `LEAVE_MARK; export default ${factory('moon')};`,
    ),
  });
  expect((await open()).catalog.map(({ definition }) => definition.name)).not.toContain('moon');
  expect(hasRun()).toBe(false);
});
