import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { builtIns } from '@statusline-kit/config';
import { draw, transcript } from 'statusline-kit/testing';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { convert } from './convert';
import { SETTINGS } from './settings';

const session = transcript()
  .prompt()
  .wait(4000)
  .call('Skill', { skill: 'pdf' }, { usage: { input: 1234, output: 310, cacheRead: 3000, cacheWrite: 1000 } })
  .compact();
const inS = (seconds) => session.now / 1000 + seconds;
const home = realpathSync.native(mkdtempSync(join(tmpdir(), 'import-')));
const root = join(home, 'code', 'widgets');

beforeAll(() => {
  mkdirSync(root, { recursive: true });
  const env = { PATH: process.env.PATH, HOME: home };
  const git = (...args) => execFileSync('git', args, { cwd: root, env, stdio: 'pipe' });
  writeFileSync(join(root, 'a.txt'), 'one\ntwo\n');
  git('init', '--initial-branch', 'topic');
  git('add', '.');
  git('-c', 'user.name=Test', '-c', 'user.email=test@example.com', 'commit', '--message', 'Start');
  git('remote', 'add', 'origin', 'git@example.com:ada/widgets.git');
  writeFileSync(join(root, 'a.txt'), 'one\n2\n3\n');
});
afterAll(() => rmSync(home, { recursive: true, force: true }));

const widgetOf = (widget) => (typeof widget === 'string' ? { type: widget } : widget);
const converted = (row, settings = {}) =>
  convert(SETTINGS.parse({ version: 4, lines: [row.map(widgetOf)], ...settings }));

async function drawn(row, settings = {}, width = 120) {
  const { lines, ...config } = JSON.parse(JSON.stringify(converted(row, settings).config));
  const input = {
    cwd: root,
    workspace: { current_dir: root, project_dir: root },
    model: { display_name: 'Opus 5.6 (1M context)' },
    vim: { mode: 'INSERT' },
    pr: { number: 42, review_state: 'approved' },
    prompt_cache: { warm: true, expires_at: inS(50) },
    rate_limits: {
      five_hour: { used_percentage: 23.5, resets_at: inS(8100) },
      seven_day: { used_percentage: 41, resets_at: inS(200_100) },
    },
  };
  const segments = lines.map((entries) => entries.map(({ use, ...options }) => builtIns.get(use)(options)));
  const frame = await draw({ ...config, lines: segments }, { home, input, transcript: session, width });
  return frame.lines.join('\n');
}

const raw = (type, more = {}) => ({ type, rawValue: true, ...more });
const words = (customText, more = {}) => ({ type: 'custom-text', customText, ...more });
const having = (type, metadata) => ({ type, metadata });
const [MODEL, COST, HIDDEN] = [raw('model'), raw('session-cost'), 'worktree-name'];

test.each([
  ['model', 'Model: Opus 5.6'],
  ['thinking-effort', 'Thinking: default'],
  ['output-style', 'Style: default'],
  ['version', 'v2.1.358'],
  ['vim-mode', 'v-I'],
  ['skills', 'Skill: pdf'],
  ['voice-status', '🎤 ○'],
  [having('sandbox-status', { format: 'word' }), 'Sandbox: OFF'],
  [having('current-working-dir', { fishStyle: 'true' }), `cwd: ${join('~', 'c', 'widgets')}`],
  [having('current-working-dir', { segments: '1' }), `cwd: ${join('...', 'widgets')}`],
  ['git-branch', '⎇ topic'],
  ['git-changes', '(+2,-1)'],
  [having('git-insertions', { symbolInsertions: '{' }), '{2'],
  ['git-status', '*'],
  ['git-unstaged-files', 'M:1'],
  [raw('git-clean-status'), 'dirty'],
  [raw('git-worktree'), 'main'],
  ['git-root-dir', 'widgets'],
  ['git-origin-owner-repo', 'ada/widgets'],
  ['git-pr', 'PR #42 APPROVED'],
  ['context-length', 'Ctx: 48.0k'],
  ['context-window', 'Win: 200.0k'],
  ['context-percentage', 'Ctx Used: 24.0%'],
  [having('context-percentage', { inverse: 'true' }), 'Ctx Left: 76.0%'],
  [having('context-bar', { display: 'slider' }), 'Context: ▰▰▱▱▱▱▱▱▱▱ 48k/200k (24%)'],
  ['tokens-input', 'In: 1.2k'],
  [{ type: 'tokens-total', numberFormat: { style: 'whole' } }, 'Total: 6k'],
  ['cache-read', 'Cache Read: 46.0k (95.8%)'],
  [having('cache-hit-rate', { cacheScopeSession: 'true' }), 'Cache Hit: 75.0%'],
  ['cache-timer', 'Cache: 🔴 50s'],
  ['output-speed', 'Out: 77.5 t/s'],
  ['compaction-counter', '↻ 1'],
  ['session-cost', 'Cost: $0.42'],
  ['session-clock', 'Session: 12m'],
  ['session-usage', 'Session: 23.5%'],
  [having('weekly-usage', { invert: 'true' }), 'Weekly: 59.0%'],
  ['block-timer', 'Block: 2h 45m'],
  [having('reset-timer', { display: 'slider', invert: 'true' }), 'Reset ▰▰▰▰▰▱▱▱▱▱ 45.0%'],
  ['weekly-reset-timer', 'Weekly Reset: 2d 7h 35m'],
  [{ type: 'custom-command', commandPath: 'echo abcdefgh', maxWidth: 5 }, 'abcd…'],
  [having('link', { url: 'https://example.com', text: 'Docs' }), '🔗 Docs'],
])('%j draws %s', async (widget, text) => {
  expect(await drawn([widget])).toBe(text);
});

describe('a row', () => {
  const comma = { type: 'separator', character: ',' };
  const space = { type: 'separator', character: ' ' };
  const follower = (text, more) => words(text, { metadata: { hide: 'merge-target-hidden' }, ...more });

  test.each([
    ['has its separators', [MODEL, 'separator', COST, comma, MODEL], {}, 'Opus 5.6 | $0.42, Opus 5.6'],
    [
      'has no separator where it had none',
      [MODEL, 'separator', words('('), COST, words(')')],
      {},
      'Opus 5.6 | ($0.42)',
    ],
    [
      'closes up around a hidden widget',
      ['separator', MODEL, space, HIDDEN, 'separator', COST, 'separator'],
      {},
      'Opus 5.6 | $0.42',
    ],
    ['keeps text that is all spaces', [MODEL, words('  '), COST], {}, 'Opus 5.6  $0.42'],
    [
      'has the default separator but after a merge',
      [words('>', { merge: true }), MODEL, COST],
      { defaultSeparator: '-' },
      '>Opus 5.6 - $0.42',
    ],
    [
      'drops the separator widgets that version 1 dropped',
      [MODEL, 'separator', COST],
      { version: 1, defaultSeparator: '-' },
      'Opus 5.6 - $0.42',
    ],
    [
      'is padded but inside a tight merge',
      [words('>', { merge: 'no-padding' }), MODEL, COST],
      { defaultPadding: ' ' },
      ' >Opus 5.6  $0.42',
    ],
    [
      'has no labels in minimalist mode',
      ['model', 'separator', 'session-cost'],
      { minimalistMode: true },
      'Opus 5.6 | $0.42',
    ],
    [
      'hides text along with its target',
      [follower('{', { merge: true }), 'model', 'separator', follower('in ', { merge: true }), HIDDEN],
      {},
      '{Model: Opus 5.6',
    ],
    [
      'reads the hide switches of version 3 and of version 4',
      [
        MODEL,
        having('git-is-fork', { hideWhenNotFork: 'true' }),
        having('git-staged-files', { hide: 'no-git,zero' }),
      ],
      {},
      'Opus 5.6',
    ],
    [
      'is a powerline with its caps, in which separators count for nothing',
      [MODEL, 'separator', words('=', { merge: true }), COST],
      { powerline: { enabled: true, theme: 'nord', separators: ['>'], startCaps: ['('], endCaps: [')'] } },
      '(Opus 5.6>=$0.42)',
    ],
  ])('%s', async (_, row, settings, text) => {
    expect(await drawn(row, settings)).toBe(text);
  });

  test('stretches at flex space, up to the margin', async () => {
    const row = [MODEL, 'flex-separator', COST];
    expect(await drawn(row, {}, 60)).toBe(`Opus 5.6${'$0.42'.padStart(52)}`);
    expect(await drawn(row, { flexMode: 'full-minus-40' }, 60)).toBe(`Opus 5.6${'$0.42'.padStart(16)}`);
  });

  test('loses a figure and its text together when it is narrow', async () => {
    const row = [words('5h '), raw('session-usage'), 'separator', words('cost '), COST];
    expect(await drawn(row, {}, 10)).toBe('5h 23.5%');
  });
});

describe('colours', () => {
  const styleOf = (widget, settings = {}) => converted([widget], settings).config.lines[0][0].display?.style;

  test.each([
    [1, 'cyan', 'brightRed'],
    [2, 30, 203],
    [3, '#06989a', '#ef2929'],
  ])('at level %i are those that ccstatusline draws', (colorLevel, color, background) => {
    expect(styleOf({ type: 'model', backgroundColor: 'bgBrightRed' }, { colorLevel })).toEqual({
      color,
      background,
    });
  });

  test.each([
    ['hex:FF8800', '#ff8800'],
    ['ansi256:0', 0],
    ['gradient:FF0000-0000FF', '#ff0000'],
    ['gradient:vice', '#5ee7df'],
    ['ansi256:999', undefined],
  ])('written as %s are %s', (written, color) => {
    expect(styleOf({ type: 'model', color: written })?.color).toBe(color);
  });

  test('of a powerline theme are its own at that level', () => {
    const first = (colorLevel) =>
      converted(['model'], { colorLevel, powerline: { enabled: true, theme: 'nord' } }).config.powerline
        .colors[0];
    expect([first(2), first(3)]).toEqual([
      { background: 73, color: 16 },
      { background: '#88c0d0', color: '#2e3440' },
    ]);
  });

  test('give way to an override, to a theme, and to those that a command prints', () => {
    expect(
      converted(['model'], { overrideForegroundColor: 'red', globalBold: true }).config.textStyle,
    ).toEqual({ color: 160, bold: true });
    expect(styleOf('model', { overrideForegroundColor: 'red' })).toBeUndefined();
    expect(styleOf('model', { powerline: { enabled: true, theme: 'onedark' } })).toBeUndefined();
    expect(styleOf({ type: 'custom-command', commandPath: 'date', preserveColors: true })).toBeUndefined();
  });
});

test('each widget is accounted for in order, and a newer version is named', () => {
  const { widgets, notes } = converted(
    ['model', 'separator', 'constructor', 'claude-status', 'tokens-input'],
    { version: 9 },
  );
  expect(widgets).toEqual([
    { type: 'model', as: 'model', note: null },
    { type: 'separator', as: 'separator', note: null },
    { type: 'constructor', as: null, note: expect.stringContaining('unknown') },
    { type: 'claude-status', as: null, note: expect.stringContaining('network') },
    { type: 'tokens-input', as: 'tokens', note: expect.stringContaining('counts once') },
  ]);
  expect(notes).toEqual([expect.stringContaining('version 9')]);
});

describe('custom text leaves with its figure', () => {
  const [known, unknown] = [raw('session-usage'), raw('weekly-opus-usage')];
  const pair = (first, second) => [
    words('5h '),
    first,
    words(' ('),
    first,
    words(') | 7d '),
    second,
    words(' ('),
    second,
    words(')'),
  ];

  test.each([
    [pair(known, known), '5h 23.5% (23.5%) | 7d 23.5% (23.5%)'],
    [pair(known, unknown), '5h 23.5% (23.5%)'],
    [pair(unknown, known), '7d 23.5% (23.5%)'],
    [[raw('model'), words(' | '), ...pair(unknown, unknown)], 'Opus 5.6'],
    [[raw('model'), words(' · '), unknown, words(' · '), known], 'Opus 5.6 · 23.5%'],
    [[words('Week:'), 'separator', unknown, 'separator', known], '23.5%'],
    [[known, 'separator', unknown, words(' used')], '23.5%'],
    [[words('staging'), 'separator', unknown], 'staging'],
  ])('that has no value, case %#', async (row, expected) => {
    expect(await drawn(row)).toBe(expected);
  });

  test('that a narrow row drops', async () => {
    const shown = new Set();
    for (let width = 40; width >= 5; width--) shown.add(await drawn(pair(known, known), {}, width));
    expect([...shown]).toEqual([
      '5h 23.5% (23.5%) | 7d 23.5% (23.5%)',
      '5h 23.5% (23.5%) | 7d 23.5%',
      '5h 23.5% (23.5%)',
      '5h 23.5%',
      '23.5%',
    ]);
  });
});
