import fc from 'fast-check';
import { transcript } from 'statusline-kit/testing';
import { describe, expect, test } from 'vitest';
import { contextChangeOf } from '../../../hosts/src/claude/transcript/context-change';
import { detailsOf } from './details';
import { emptyLedger, enterChange } from './ledger';
import { splitMessages } from './messages';

const FIXED = 10_000;
const IMAGE = { type: 'image', source: { type: 'base64', data: 'A'.repeat(900_000) } };

const at = (input, output = 50) => ({ usage: { input, output } });
const words = (bytes) => 'a'.repeat(bytes);
const linesOf = (file) =>
  String(file)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
const ledgerOf = (file, keepsTargets = false) =>
  linesOf(file)
    .flatMap((line) => contextChangeOf(line) ?? [])
    .reduce(enterChange, emptyLedger(keepsTargets));
const user = (content, more) => ({ type: 'user', message: { content }, ...more });
const totalOf = (used) => ({ used, categories: [{ id: 'messages', tokens: used - FIXED }] });
const opened = () => transcript().prompt();

function partsOf(file, used = ledgerOf(file).request.total) {
  return Object.fromEntries(
    splitMessages(ledgerOf(file), totalOf(used), 3).map(({ id, tokens }) => [id, tokens]),
  );
}

const near = (tokens) => expect.closeTo(tokens, -2.5);

describe('a step', () => {
  test("has the size of the usage's growth, however long its text", () => {
    for (const bytes of [2000, 200_000]) {
      const file = opened()
        .call('Read', {}, at(FIXED, 200))
        .result({ text: words(bytes) })
        .text('', at(19_200));
      expect(partsOf(file)).toEqual({ 'tool:Read': 9000, replies: 200 });
    }
  });

  test('is split by size among calls made side by side, with MCP tools by server', () => {
    const file = opened()
      .call('Bash', {}, at(FIXED))
      .result({ text: words(30_000) })
      .call('mcp__my_notes__find', {}, at(FIXED))
      .call('mcp__my_notes__count', {}, at(FIXED))
      .result({ text: words(5000) })
      .result({ text: words(5000) })
      .text('', at(18_050));
    expect(partsOf(file)).toEqual({ 'tool:Bash': near(6000), 'tool:mcp:my_notes': near(2000), replies: 50 });
  });

  test('gives replies the thinking that the transcript does not show', () => {
    const file = opened()
      .thinking('', at(FIXED, 5000))
      .call('Read', {}, at(FIXED, 5000))
      .result({ text: words(3000) });
    expect(partsOf(file.text('', at(16_000)))).toEqual({ replies: 5000, 'tool:Read': 1000 });
  });

  test('goes by size where the output is a placeholder', () => {
    const file = opened()
      .call('Write', { content: words(12_000) }, at(FIXED, 1))
      .result()
      .text('', at(14_000));
    expect(partsOf(file).replies).toEqual(near(4000));
  });

  test('gives an image what the text beside it leaves, whatever the size of its file', () => {
    const file = opened()
      .text('', at(FIXED))
      .record(user([IMAGE, { type: 'text', text: words(3000) }]));
    expect(partsOf(file.text('', at(12_650)))).toMatchObject({ images: near(1600), prompts: near(1000) });
  });

  test('does not blame a short prompt for growth that nothing recorded', () => {
    const file = opened().text('', at(FIXED)).prompt('Go on').text('', at(40_000));
    expect(partsOf(file).other).toEqual(near(29_900));
  });

  test("tells attachments, a skill's text and tools that were loaded apart", () => {
    const file = opened()
      .call('Skill', {}, { ...at(FIXED), id: 'skill' })
      .result()
      .record(user(words(6000), { isMeta: true, sourceToolUseID: 'skill' }))
      .attachment('file', { content: { file: { content: words(3000) } } })
      .attachment('deferred_tools_record', { entries: [{ description: words(9000) }] })
      .attachment('prompt_snapshot', { systemPrompt: [words(50_000)] })
      .text('', at(16_050));
    expect(partsOf(file)).toMatchObject({ 'tool:Skill': near(2000), attachments: near(1000) });
  });

  test('has a result that was written before its call', () => {
    const file = opened()
      .result({ id: 'late', text: words(3000) })
      .call('Grep', {}, { ...at(FIXED), id: 'late' });
    expect(partsOf(file.text('', at(11_050)))['tool:Grep']).toBe(1000);
  });

  test('counts once the host reports its request, which is before the transcript does', () => {
    const file = opened()
      .call('Read', {}, at(FIXED))
      .result({ text: words(9000) });
    expect(partsOf(file)).toEqual({});
    expect(partsOf(file, 13_050)).toEqual({ 'tool:Read': 3000, replies: 50 });
  });
});

describe('the parts', () => {
  const read = () => opened().call('Read', {}, at(FIXED, 2000)).result().text('', at(32_000));

  test('start again from the summary at a compaction', () => {
    const file = read()
      .compact()
      .record(user(words(6000), { isCompactSummary: true }))
      .text('', at(12_060));
    expect(partsOf(file)).toEqual({ summary: near(2050) });
  });

  test('lose a turn that was rewound', () => {
    const prompt = user('Go on', { parentUuid: 'first-answer' });
    const file = read().record(prompt).call('Bash', {}, at(32_100)).result().text('', at(60_000));
    expect(partsOf(file, 32_000)).toEqual(partsOf(read()));
    file.record(prompt).text('', at(32_100));
    expect(partsOf(file)).toEqual({ 'tool:Read': 20_000, replies: 2050, prompts: 50 });
    expect(ledgerOf(file).largest.map(({ tool }) => tool)).not.toContain('Bash');
  });

  test('lose results, not replies, when the host clears some', () => {
    expect(partsOf(read().prompt().text('', at(17_000)))).toMatchObject({
      'tool:Read': near(5000),
      replies: near(2000),
    });
  });

  test('keep their proportions when another tokenizer counts them', () => {
    const parts = partsOf(
      read()
        .prompt()
        .text('', { ...at(24_000), model: 'claude-sonnet-4-5' }),
    );
    expect(parts['tool:Read'] / parts.replies).toBeCloseTo(10, 0);
  });

  test("leave out a subagent's lines, and responses with no usage", () => {
    const aside = { type: 'assistant', isSidechain: true, message: { usage: { input_tokens: 900 } } };
    expect(partsOf(read().record(aside).text().fail())).toEqual(partsOf(read()));
  });

  test("count the last pass of a response, and not an advisor's", () => {
    const pass = (type, input_tokens) => ({ type, input_tokens, output_tokens: 50 });
    const iterations = [pass('message', 32_100), pass('advisor_message', 150_000), pass('message', 33_000)];
    const advised = { type: 'assistant', message: { usage: { input_tokens: 65_100, iterations } } };
    expect(ledgerOf(read().prompt().record(advised)).request.total).toBe(33_000);
  });

  test('are unknown without a transcript', () => {
    expect(splitMessages(emptyLedger(), totalOf(50_000), 3)).toBeNull();
  });

  test('add up to the messages, whatever the transcript and the total', () => {
    const move = fc.tuple(
      fc.constantFrom('prompt', 'Read', 'Bash', 'text', 'compact'),
      fc.nat(90_000),
      fc.nat(5000),
    );
    const property = fc.property(fc.array(move), fc.integer({ min: FIXED, max: 99_000 }), (moves, used) => {
      const file = opened();
      for (const [kind, input, size] of moves) {
        if (kind === 'compact') file.compact();
        else if (kind === 'prompt') file.prompt(words(size));
        else if (kind === 'text') file.text(words(size), at(input, size));
        else file.call(kind, {}, at(input, size)).result({ text: words(size) });
      }
      const tokens = Object.values(partsOf(file, used));
      expect(tokens.every((count) => Number.isInteger(count) && count > 0)).toBe(true);
      expect(tokens.reduce((sum, count) => sum + count, 0)).toBe(used - FIXED);
    });
    fc.assert(property, { seed: 1, numRuns: 300 });
  });
});

test('the ledger of a long session is small, and holds none of its text', () => {
  const file = transcript();
  for (let turn = 0; turn < 1000; turn++) {
    file.prompt('secret').call(`Tool${turn}`, { file_path: 'secret' }, at(FIXED + turn * 300));
    file
      .result({ text: 'secret' })
      .result({ id: `lost-${turn}`, text: 'secret' })
      .attachment('file', { filename: 'secret' });
  }
  const saved = JSON.stringify(ledgerOf(file));
  expect(saved).not.toContain('secret');
  expect(saved.length).toBeLessThan(30_000);
});

describe('the details', () => {
  const figures = (used) => ({
    used,
    window: 200_000,
    compactsAt: 167_000,
    messages: [{ id: 'tool:Read', tokens: used - FIXED }],
  });

  test('list the ten largest items, with short and printable targets', () => {
    const file = opened();
    let used = FIXED;
    for (let size = 1; size <= 12; size++) {
      file
        .call('Read', { file_path: `/project/${'deep/'.repeat(size * 2)}\x1b${size}.ts` }, at(used))
        .result();
      used += size * 1000 + 50;
    }
    const { largest } = detailsOf(ledgerOf(file, true), figures(used), 3, '/project');
    expect(largest.map(({ tokens }) => tokens / 1000)).toEqual([12, 11, 10, 9, 8, 7, 6, 5, 4, 3]);
    expect(largest[0]).toMatchObject({
      tool: 'Read',
      target: expect.stringMatching(/^….{53} 12\.ts$/),
      at: file.now,
    });
    expect(largest[9].target).toBe(`${'deep/'.repeat(6)} 3.ts`);
  });

  test('say how many turns fit at the recent pace', () => {
    const file = transcript();
    let used = FIXED;
    for (let turn = 0; turn < 30; turn++) {
      file
        .prompt()
        .call('Read', {}, at(used + 100))
        .result();
      used += turn < 10 ? 500 : 5000;
      file.text('', at(used)).end().record(user('<command-name>/cost</command-name>'));
    }
    expect(detailsOf(ledgerOf(file), figures(used), 3, '')).toMatchObject({
      tokensPerTurn: 5000,
      turnsLeft: 10,
    });
    expect(detailsOf(ledgerOf(file), { ...figures(used), window: 100_000 }, 3, '').turnsLeft).toBeNull();
  });
});
