import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { conformance, draw } from 'statusline-kit/testing';
import { expect, test } from 'vitest';
import { scratch } from '../../../test/scratch';
import { command } from './command';

const NOW = Date.UTC(2026, 0, 15, 12);

/** A real program, which counts its runs. `input` in its source is what it got on stdin. */
function program(source) {
  const home = scratch();
  const [file, log] = [join(home, 'line.cjs'), join(home, 'runs')];
  writeFileSync(
    file,
    `const fs = require('node:fs');
    fs.appendFileSync(${JSON.stringify(log)}, '.');
    const input = JSON.parse(fs.readFileSync(0, 'utf8'));
    ${source}`,
  );
  const segment = command({ command: `"${process.execPath}" "${file}"` });
  return {
    runs: () => readFileSync(log, 'utf8').length,
    show: ({ session_id = 'one', ...scenario } = {}) =>
      draw(segment, {
        home,
        now: NOW,
        input: { session_id, cwd: home, workspace: { current_dir: home } },
        ...scenario,
      }),
  };
}

conformance(test, command({ command: 'my-line' }), { exec: { 'my-line': 'first\nsecond' } });

test("gives the command the host's JSON, and keeps each session's output apart", async () => {
  const { show } = program('console.log(input.session_id)');
  expect((await show({ session_id: 'one' })).text).toBe('one');
  expect((await show({ session_id: 'two' })).text).toBe('two');
});

test('keeps rows, colours and links, and drops other escapes', async () => {
  const output = '\x1b[2J\x1b[38;2;1;2;3mone\x1b[0m\n\x1b]8;;https://example.com\x07two\x1b]8;;\x07';
  const { show } = program(`console.log(${JSON.stringify(output)})`);
  const { lines, styledLines } = await show({ config: { colors: 'truecolor' } });
  expect(lines).toEqual(['one', 'two']);
  expect(styledLines[0]).toContain('38;2;1;2;3');
  expect(styledLines[0]).not.toContain('[2J');
  expect(styledLines[1]).toContain(']8;;https://example.com');
});

test('runs once for each cache time', async () => {
  const { show, runs } = program("console.log('up')");
  await show();
  await show({ now: NOW + 4000 });
  expect(runs()).toBe(1);
  await show({ now: NOW + 6000 });
  expect(runs()).toBe(2);
});

test('does not mark a command stale for being slower than the budget', async () => {
  const { show } = program("setTimeout(() => console.log('slow'), 150)");
  const config = { budgetMs: 20 };
  await show({ config });
  expect(await show({ config, now: NOW + 6000, settle: false })).toMatchObject({
    status: 'ok',
    text: 'slow',
  });
});

test('names the cause of a failure, and does not retry it on every refresh', async () => {
  const { show, runs } = program("console.error('\\x1b[31mno token\\x1b[0m'); process.exit(3)");
  await show();
  const { status, error } = await show();
  expect(status).toBe('error');
  expect(String(error)).toContain('exited with code 3: no token');
  expect(runs()).toBe(1);
});

test('says so when there is no command', async () => {
  expect(String((await draw(command())).error)).toContain('Set the option `command`');
});

test('takes no room when the command prints nothing', async () => {
  expect((await program('').show()).status).toBe('empty');
});

test('draws the start of a flood of output', async () => {
  const { show } = program("console.log(('x'.repeat(3000) + '\\n').repeat(100))");
  const { status, lines } = await show({ width: 40 });
  expect(status).toBe('ok');
  expect(lines).toHaveLength(20);
});
