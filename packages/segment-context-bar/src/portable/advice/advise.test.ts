import { cluesOf, remedies } from '@statusline-kit/hosts';
import { transcript } from 'statusline-kit/testing';
import { describe, expect, test } from 'vitest';
import { contextChangeOf } from '../../../../hosts/src/claude/transcript/context-change';
import { emptyLedger, enterChange } from '../ledger';
import { splitMessages } from '../messages';
import { REPORT_WORDS } from '../words';
import { advise } from './advise';
import { emptyEvidence, note } from './evidence';
import { generatedPattern } from './generated';

const FIXED = 30_000;
const near = (tokens) => expect.closeTo(tokens, -2.5);
const text = (tokens, letter = 'a') => letter.repeat(tokens * 3);
const tool = (name, tokens, more) => ({ name, description: text(tokens), ...more });

/** A session whose usage follows its results, at 3 characters to a token. */
function session() {
  const file = transcript().prompt();
  const at = () => ({ usage: { input: self.total, output: 10 } });
  const self = {
    file,
    total: FIXED,
    use(name, input, result = 'ok') {
      file.call(name, input, at()).result({ text: result });
      self.total += Math.round(result.length / 3) + 10;
      return self;
    },
    read: (path, result, more) => self.use('Read', { file_path: `/project/${path}`, ...more }, result),
    run: (command, result) => self.use('Bash', { command }, result),
    work(requests = 10) {
      for (let count = 0; count < requests; count++) self.run('true');
      return self;
    },
    tools(...tools) {
      const all = [tool('Read', 100), ...tools].map(({ server, ...schema }) => ({ schema, server }));
      file.attachment('prompt_snapshot', { tools: all });
      return self;
    },
    compact() {
      file.compact().prompt();
      self.total = FIXED;
      return self;
    },
    advice(fixed = { mcp_tools: 20_000 }) {
      const evidence = emptyEvidence();
      let ledger = emptyLedger(true);
      for (const line of String(file.text('Done.', at())).trim().split('\n')) {
        const record = JSON.parse(line);
        const change = contextChangeOf(record);
        if (change) ledger = enterChange(ledger, change);
        for (const clue of cluesOf(record)) note(evidence, clue, ledger.requests);
      }
      const categories = Object.entries({ ...fixed, messages: self.total - 20_000 }).map(([id, tokens]) => ({
        id,
        tokens,
      }));
      const total = { used: self.total, categories };
      const figures = { ...total, messages: splitMessages(ledger, total, 3) };
      const terms = { remedies, words: REPORT_WORDS.advice, folder: '/project' };
      return advise({ ...terms, figures, ledger, evidence, charactersPerToken: 3 });
    },
  };
  return self;
}

test('ordinary work gets no advice', () => {
  const work = session().read('a.ts', text(4000)).run('npm test', text(3000, 'b')).work();
  expect(work.advice()).toEqual([]);
});

describe('repeated', () => {
  test('counts every copy but one, however many larger items there are', () => {
    const work = session();
    for (const letter of 'bcdefghijklm') work.read(`${letter}.ts`, text(4000, letter));
    for (let count = 0; count < 3; count++) work.run('npm test', text(1500));
    expect(work.advice()).toMatchObject([
      { id: 'repeated', tokens: near(3000), text: expect.stringContaining('`npm test` (3 times)') },
    ]);
  });

  test('is not other lines of a file, or a file that has changed', () => {
    const work = session()
      .read('a.ts', text(4000, 'a'), { limit: 300 })
      .read('a.ts', text(4000, 'b'), { offset: 300 })
      .read('b.ts', `${text(4000)}1`)
      .read('b.ts', `${text(4000)}2`);
    expect(work.advice()).toEqual([]);
  });

  test('is not a copy that was compacted, rewound or cleared away', () => {
    const read = (work) => work.read('a.ts', text(4000));
    expect(read(read(session()).compact()).advice()).toEqual([]);

    const rewound = session().work(2);
    const prompt = { type: 'user', parentUuid: 'fork', message: { content: 'Read it' } };
    rewound.file.record(prompt);
    const { total } = rewound;
    read(rewound).work(1).file.record(prompt);
    rewound.total = total;
    expect(read(rewound).advice()).toEqual([]);

    const cleared = read(session()).read('b.ts', text(8000, 'b')).work(1);
    cleared.total -= 4000;
    expect(read(cleared.work(1)).advice()).toEqual([]);
  });

  test('is not a record that was written twice', () => {
    const work = session().read('a.ts', text(6000));
    work.file.record(JSON.parse(String(work.file).trim().split('\n').at(-1)));
    expect(work.advice()).toEqual([]);
  });
});

describe('generated-file', () => {
  test('gives the rule that keeps it out, and counts its copies once', () => {
    const work = session().read('yarn.lock', text(12_000)).run('cat /project/yarn.lock', text(12_000));
    expect(work.advice()).toMatchObject([
      { id: 'generated-file', tokens: near(24_000), paste: '"Read(./yarn.lock)"' },
    ]);
  });

  test('is not offered for a file that Claude edits, or a name that is unsafe to paste', () => {
    const edited = session().read('yarn.lock', text(6000)).use('Edit', { file_path: '/project/yarn.lock' });
    expect(edited.advice()).toEqual([]);
    for (const folder of ['a"b', '$(id)', 'a*', 'a\nb', '[id]'])
      expect(session().read(`${folder}/yarn.lock`, text(6000)).advice(), folder).toEqual([]);
  });

  test.each([
    ['/project/web/pnpm-lock.yaml', 'web/pnpm-lock.yaml'],
    ['/project/web/dist/js/app.js', 'web/dist/**'],
    ['/project/public/app.min.js', 'public/app.min.js'],
    ['/project/scripts/build/dist.ts', null],
    ['/project/node_modules/ink/dist/index.js', null],
    ['/project-two/yarn.lock', '/project-two/yarn.lock'],
    ['/project/../yarn.lock', null],
  ])('%s is covered by %s', (path, pattern) => {
    expect(generatedPattern(path, '/project')).toBe(pattern);
  });

  test('has a rule with forward slashes on Windows', () => {
    expect(generatedPattern('C:\\project\\web\\go.sum', 'C:\\project')).toBe('web/go.sum');
  });
});

describe('long-output', () => {
  test('saves what is past the part that would be kept, largest first', () => {
    const work = session()
      .run('make \x1b[2J', text(8000))
      .read('data.csv', text(20_000, 'b'))
      .use('mcp__db__query', {}, text(6000, 'c'));
    expect(work.advice()).toMatchObject([
      { id: 'long-output', tokens: near(17_500), text: expect.stringContaining('data.csv') },
      {
        tokens: near(7230),
        paste: '"bashOutputMaxChars": 10000',
        text: expect.stringContaining('`make [2J`'),
      },
      { tokens: near(3500), text: expect.stringContaining('db query') },
    ]);
  });

  test('takes only the copy that `repeated` leaves', () => {
    expect(session().run('make', text(8000)).run('make', text(8000)).advice()).toMatchObject([
      { id: 'repeated', tokens: near(8000) },
      { id: 'long-output', tokens: near(7230) },
    ]);
  });

  test('is not a diff, chosen lines, a file that Claude edits or a report', () => {
    const work = session()
      .run('git diff', text(8000))
      .read('saved.txt', `1\tdiff --git a/a.ts b/a.ts\n${text(12_000)}`)
      .read('a.ts', text(12_000, 'b'), { limit: 900 })
      .read('b.ts', text(12_000, 'c'))
      .use('Edit', { file_path: '/project/b.ts' })
      .use('Agent', {}, text(8000, 'd'));
    expect(work.advice()).toEqual([]);
  });
});

describe('unused-mcp', () => {
  const notes = tool('mcp__my_notes__find', 6000, { server: 'my.notes' });

  test('names the server as the host knows it, or else denies its tools', () => {
    const others = [
      tool('mcp__all__find', 5000, { server: 'all' }),
      tool('mcp__a_b__find', 4000, { server: 'a;b' }),
    ];
    expect(
      session()
        .tools(notes, ...others)
        .work()
        .advice(),
    ).toMatchObject([
      { id: 'unused-mcp', tokens: near(6000), paste: '/mcp disable my.notes' },
      { paste: '"mcp__all"' },
      { paste: '"mcp__a_b"' },
    ]);
  });

  test("is never more than the table's MCP tools", () => {
    expect(session().tools(notes).work().advice({ mcp_tools: 4000 })).toMatchObject([{ tokens: near(4000) }]);
  });

  test('is not a deferred or new server, or one that was ever called', () => {
    const called = () => session().tools(notes).use('mcp__my_notes__find', {});
    const cases = [
      session()
        .tools({ ...notes, defer_loading: true })
        .work(),
      session().tools(notes).work(3),
      session().tools().work().tools(notes).work(3),
      called().work(),
      called().compact().tools(notes).work(),
      session().tools(notes).use('ReadMcpResourceTool', { server: 'my.notes' }).work(),
    ];
    expect(cases.map((work) => work.advice())).toEqual(cases.map(() => []));
  });

  test('ends when the server is turned off, and the other advice stays', () => {
    const work = session().tools(notes).read('yarn.lock', text(15_000)).work().tools();
    work.total -= 6000;
    expect(work.advice()).toMatchObject([{ id: 'generated-file', tokens: near(15_000) }]);
  });
});

test('large-memory saves what is over the suggested size, of a file that the user can edit', () => {
  const work = session();
  const files = [
    { path: '/project/CLAUDE.md', type: 'Project', content: text(9000) },
    { path: '/etc/claude-code/CLAUDE.md', type: 'Managed', content: text(9000) },
    { path: '/home/me/.claude/CLAUDE.md', type: 'User', content: text(1000) },
  ];
  work.file.attachment('instructions', { files });
  expect(work.advice({ memory_files: 19_000 })).toMatchObject([
    { id: 'large-memory', tokens: near(5670), paste: '/memory' },
  ]);
});

test('there are five pieces at most', () => {
  const work = session();
  for (const folder of 'abcdefg') work.read(`${folder}/go.sum`, text(5000, folder));
  expect(work.advice()).toHaveLength(5);
});

test('the evidence of a huge session stays within its limit', () => {
  const evidence = emptyEvidence();
  for (let id = 0; id < 20_000; id++)
    note(evidence, { type: 'result', id: `${id}`, characters: 5000, digest: '' }, id);
  expect(evidence.results.size).toBe(5000);
});
