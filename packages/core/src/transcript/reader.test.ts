import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, renameSync, utimesSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { claude, eventsOfLine } from '@statusline-kit/hosts';
import fc from 'fast-check';
import { transcript } from 'statusline-kit/testing';
import { describe, expect, test, vi } from 'vitest';
import { session } from './fixtures/session';
import { CHUNK_BYTES, MAX_LINE_BYTES } from './lines';
import { scanTranscript } from './scan';

/** Lists the types of the events in its scope, and counts the steps that it is made to take. */
function log(scope = 'session') {
  const reducer = {
    name: `log-${scope}`,
    version: 1,
    scope,
    steps: 0,
    initial: () => [],
    step(types, event) {
      reducer.steps++;
      types.push(event.type);
      return types;
    },
  };
  return reducer;
}

const oneTurn = () => transcript().prompt().text().end();
const ONE_TURN = ['turn-start', 'message', 'turn-end'];
const filler = (bytes) => transcript().record({ type: 'progress', data: 'x'.repeat(bytes) });

describe('reading what was appended', () => {
  test('steps only over the new lines, after a restart too', async () => {
    const { write, append, refresh, save, restart } = session();
    write(oneTurn());
    await refresh().reduce(log());
    append(transcript().prompt());
    const reducer = log();
    expect((await refresh().reduce(reducer)).state).toEqual([...ONE_TURN, 'turn-start']);
    expect(reducer.steps).toBe(1);
    save();
    restart();
    append(transcript().text());
    expect((await refresh().reduce(reducer)).state).toHaveLength(5);
    expect(reducer.steps).toBe(2);
  });

  test('takes each step once for a reducer that is asked for twice', async () => {
    const { write, append, refresh } = session();
    write(oneTurn());
    await refresh().reduce(log());
    append(transcript().prompt());
    const { reduce } = refresh();
    const [first, second] = await Promise.all([reduce(log()), reduce(log())]);
    expect([first.state.length, second.state.length]).toEqual([4, 4]);
  });

  test('parses a line once for all the reducers of a tick, and keeps clients apart', async () => {
    const { write, refresh, savedFolder, save } = session();
    write(transcript().prompt());
    const parse = vi.spyOn(JSON, 'parse');
    const { as } = refresh();
    await Promise.all([as('one').reduce(log()), as('two').reduce(log())]);
    expect(parse.mock.calls.filter(([text]) => text.includes('turnOrigin'))).toHaveLength(1);
    parse.mockRestore();
    save();
    expect(readdirSync(savedFolder)).toHaveLength(2);
  });

  test('counts a line cut inside a character once, when it is complete', async () => {
    const { append, refresh } = session();
    const texts = { ...log(), step: (all, event) => [...all, event.text] };
    const line = Buffer.from(String(transcript().prompt('상태')));
    const cut = line.indexOf('상') + 1;
    append(line.subarray(0, cut));
    expect((await refresh().reduce(texts)).state).toEqual([]);
    for (const rest of [line.subarray(cut, -1), '\n']) {
      append(rest);
      expect((await refresh().reduce(texts)).state).toEqual(['상태']);
    }
  });

  test('gives the result of one full read, however the file is cut into appends', async () => {
    const piece = fc.oneof(
      fc.constantFrom(
        transcript().prompt('기능 "user" 🎉'),
        transcript().call('Read').result(),
        transcript().text(),
        transcript().end(),
        transcript().interrupt(),
        transcript().compact(),
        'not json\n',
        '\r\n',
        '{"type":"user"}',
      ),
      { weight: 1, arbitrary: fc.integer({ min: 0, max: 600 }).map(filler) },
      fc.nat(9).map((n) => (n === 0 ? transcript().prompt('é'.repeat(CHUNK_BYTES * 0.7)) : filler(n * 9000))),
    );
    const cut = fc.record({ at: fc.nat(1000), allowanceBytes: fc.constantFrom(300, 50_000, Infinity) });
    const opener = { turn: 'turn-start', context: 'compaction', session: null };
    const property = fc.asyncProperty(
      fc.array(piece, { maxLength: 30, size: 'max' }),
      fc.array(cut, { maxLength: 5 }),
      async (pieces, cuts) => {
        const { append, refresh, save, restart } = session();
        const bytes = Buffer.from(pieces.join(''));
        let written = 0;
        for (const { at, allowanceBytes } of [
          ...cuts.sort((a, b) => a.at - b.at),
          { at: 1000, allowanceBytes: Infinity },
        ]) {
          const end = Math.round((bytes.length * at) / 1000);
          append(bytes.subarray(written, end));
          written = end;
          const lines = bytes.subarray(0, end).toString().split('\n');
          const types = lines.flatMap(eventsOfLine).map((event) => event.type);
          const { reduce, caughtUp } = refresh({ allowanceBytes });
          const checks = Object.keys(opener).map(async (scope) => {
            const { state, partial } = await reduce(log(scope));
            if (partial) expect(allowanceBytes).toBeLessThan(end);
            else expect(state).toEqual(types.slice(Math.max(0, types.lastIndexOf(opener[scope]))));
          });
          await Promise.all(checks);
          await caughtUp();
          if (at % 2) save();
          if (at % 3 === 0) restart();
        }
      },
    );
    await fc.assert(property, { seed: 2, numRuns: 80 });
  }, 60_000);
});

describe('scopes', () => {
  test('start at the last boundary, which the reducer sees', async () => {
    const { write, refresh } = session();
    write(oneTurn().compact().prompt().call('Read').result());
    const [turn, context] = [log('turn'), log('context')];
    const { reduce } = refresh();
    expect((await reduce(turn)).state).toEqual(['turn-start', 'message', 'tool-call', 'tool-result']);
    expect((await reduce(context)).state.slice(0, 3)).toEqual(['compaction', 'other', 'turn-start']);
    expect([turn.steps, context.steps]).toEqual([4, 6]);
  });

  test('find the start of a 17 MB turn, past a 3 MB line and one that is not JSON', async () => {
    const { write, refresh } = session();
    const turn = transcript()
      .prompt()
      .call('Read')
      .result({ text: 'x'.repeat(3e6) });
    write(
      `${oneTurn()}${turn}{"type":"assis\n${String(filler(1e5)).repeat(140)}${transcript().call('Bash')}`,
    );
    expect((await refresh().turn()).state).toMatchObject({ state: 'running', calls: 2 });
  });

  test('skip ahead to a boundary when the saved state is far behind', async () => {
    const { write, append, refresh } = session();
    write(oneTurn());
    await refresh().reduce(log('turn'));
    append(`${filler(5000)}${transcript().prompt()}`);
    const result = await refresh({ allowanceBytes: 1000 }).reduce(log('turn'));
    expect(result).toEqual({ state: ['turn-start'], partial: false });
  });
});

describe('the allowance', () => {
  test('leaves a long read to a scan, and holds back no other reducer', async () => {
    const { write, refresh } = session();
    write(`${filler(5000)}${oneTurn()}`);
    const first = refresh({ allowanceBytes: 1000 });
    expect(await Promise.all([first.reduce(log()), first.reduce(log('turn'))])).toEqual([
      { state: [], partial: true },
      { state: ONE_TURN, partial: false },
    ]);
    await first.caughtUp();
    const result = await refresh({ allowanceBytes: 1000 }).reduce(log());
    expect(result).toEqual({ state: ['other', ...ONE_TURN], partial: false });
  });

  test('gives the saved state while it is behind', async () => {
    const { write, append, refresh } = session();
    write(oneTurn());
    await refresh().reduce(log());
    append(filler(5000));
    expect(await refresh({ allowanceBytes: 1000 }).reduce(log())).toEqual({ state: ONE_TURN, partial: true });
  });

  test('does not stay partial over a long line that was never finished', async () => {
    const { write, refresh } = session();
    write(`${oneTurn()}${String(filler(5000)).slice(0, -10)}`);
    await refresh().reduce(log());
    expect(await refresh({ allowanceBytes: 1000 }).reduce(log())).toEqual({
      state: ONE_TURN,
      partial: false,
    });
  });

  test('is shared by the files of subagents', async () => {
    const { folder, refresh } = session();
    const subagents = join(folder, 'session', 'subagents');
    mkdirSync(join(subagents, 'workflows', 'run'), { recursive: true });
    for (const name of ['agent-a.jsonl', 'agent-a.meta.json', 'workflows/run/agent-b.jsonl']) {
      writeFileSync(join(subagents, name), String(filler(600)));
    }
    const partials = async () => {
      const { reduce, subagentFiles, caughtUp } = refresh({ allowanceBytes: 1000 });
      const results = await Promise.all(subagentFiles().map((file) => reduce(log(), file)));
      await caughtUp();
      return results.map((result) => result.partial);
    };
    expect(await partials()).toEqual([false, true]);
    expect(await partials()).toEqual([false, false]);
  });

  test('answers frames during a scan, and counts what is appended meanwhile once', async () => {
    const { write, append, refresh } = session();
    write(String(filler(1e5)).repeat(60));
    const lengths = [];
    let appended = 0;
    for (let result = { partial: true }; result.partial; await nextTurn()) {
      if (appended++ < 5) append(transcript().prompt());
      result = await refresh({ allowanceBytes: 1000 }).reduce(log());
      lengths.push(result.state.length);
    }
    expect(lengths.some((length) => length > 0 && length < 60)).toBe(true);
    expect(lengths.at(-1)).toBe(65);
  });

  test('does not scan again at every frame for a reducer that throws', async () => {
    const { write, refresh } = session();
    write(`${String(filler(1e5)).repeat(10)}${transcript().prompt()}`);
    let steps = 0;
    const dies = { ...log(), step: (types, event) => [...types, ++steps && event.record.data.length] };
    const first = refresh({ allowanceBytes: 1000 });
    await first.reduce(dies);
    await first.caughtUp();
    await expect(refresh({ allowanceBytes: 1000 }).reduce(dies)).rejects.toThrow();
    expect(steps).toBe(11);
  });
});

describe('a file that changes under the reader', () => {
  const padded = (middle) => `${filler(2000)}${middle}${filler(2000)}`;
  const [before, after] = [
    '{"type":"system","subtype":"turn_duration"}\n',
    '{"type":"system","subtype":"something_new"}\n',
  ];

  test.each([
    ['cut shorter', ({ write }) => write(filler(10)), ['other']],
    ['rewritten longer', ({ write }) => write(`${oneTurn()}${filler(9000)}`), [...ONE_TURN, 'other']],
    [
      'rewritten in the middle',
      ({ write, path }) => {
        write(padded(after));
        utimesSync(path, 1, 1);
      },
      ['other', 'other', 'other'],
    ],
    [
      'replaced by a longer file with the same ends',
      ({ path }) => {
        writeFileSync(`${path}.new`, `${padded(after)}\n`);
        renameSync(`${path}.new`, path);
      },
      ['other', 'other', 'other'],
    ],
    ['removed', ({ path }) => renameSync(path, `${path}.old`), []],
  ])('is read afresh when %s', async (_, change, expected) => {
    const current = session();
    current.write(padded(before));
    expect((await current.refresh().reduce(log())).state).toContain('turn-end');
    change(current);
    expect(await current.refresh().reduce(log())).toEqual({ state: expected, partial: false });
  });
});

describe('bad input', () => {
  test('a byte-order mark, CRLF and blank lines change nothing', async () => {
    const { write, refresh } = session();
    write(`\uFEFF${String(oneTurn()).replaceAll('\n', '\r\n\r\n')}`);
    expect((await refresh().reduce(log('turn'))).state).toEqual(ONE_TURN);
  });

  test('a line over the limit is passed over', async () => {
    const { write, refresh } = session();
    write(`${transcript().prompt().prompt('x'.repeat(MAX_LINE_BYTES)).end()}`);
    expect((await refresh().reduce(log('turn'))).state).toEqual(['turn-start', 'turn-end']);
  });

  test.skipIf(process.platform === 'win32')('a FIFO or a folder reads as no transcript', async () => {
    const { path, folder, refresh } = session();
    execFileSync('mkfifo', [path]);
    for (const file of [path, folder, join(path, 'below')]) {
      expect(await refresh().reduce(log(), file)).toEqual({ state: [], partial: false });
    }
  });

  test('a damaged checkpoint costs only time', async () => {
    const { write, refresh, savedFolder, save, restart } = session();
    write(oneTurn());
    await refresh().reduce(log());
    save();
    for (const name of readdirSync(savedFolder)) writeFileSync(join(savedFolder, name), '{"offset":');
    restart();
    expect((await refresh().reduce(log())).state).toEqual(ONE_TURN);
  });

  test('a restart from an older checkpoint makes nothing count twice', async () => {
    const { write, append, refresh, save, restart } = session();
    write(oneTurn());
    await refresh().reduce(log());
    save();
    append(oneTurn());
    await refresh().reduce(log());
    restart();
    expect((await refresh().reduce(log())).state).toEqual([...ONE_TURN, ...ONE_TURN]);
  });
});

describe('a reducer', () => {
  test('that throws, loops or returns nothing fails alone', async () => {
    const { write, refresh } = session();
    write(oneTurn());
    const { as } = refresh();
    const results = await Promise.allSettled([
      as('throws').reduce({ ...log(), step: (types) => types.missing.field }),
      as('loops', () => expect.unreachable('timed out')).reduce(log()),
      as('forgets').reduce({ ...log(), step: () => {} }),
      as('sound').reduce(log()),
    ]);
    expect(results.map((result) => result.status)).toEqual(['rejected', 'rejected', 'rejected', 'fulfilled']);
    expect(results[2].reason.message).toContain('must return the state');
    expect(results[3].value.state).toEqual(ONE_TURN);
  });

  test('is rebuilt when its version changes', async () => {
    const { write, refresh } = session();
    write(oneTurn());
    await refresh().reduce(log());
    const counter = { ...log(), version: 2, initial: () => 0, step: (count) => count + 1 };
    expect((await refresh().reduce(counter)).state).toBe(3);
  });

  test('saves no text of the transcript, and nothing that the segment does to its result', async () => {
    const { write, refresh, savedFolder, save } = session();
    write(transcript().prompt('a secret'));
    const { reduce, turn } = refresh();
    (await reduce(log())).state.push('tampered');
    await turn();
    expect((await reduce(log())).state).toEqual(['turn-start']);
    save();
    const saved = readdirSync(savedFolder).map((name) => readFileSync(join(savedFolder, name), 'utf8'));
    expect(saved.join()).not.toContain('secret');
  });
});

test('scanTranscript numbers the lines, and passes over one that is half written', () => {
  const { write, path } = session();
  const seen = [];
  write(`${transcript().prompt()}\n${transcript().text()}{"type":"system",`);
  scanTranscript(path, claude.transcript, (event, line) => seen.push(`${line} ${event.type}`));
  expect(seen).toEqual(['1 turn-start', '3 message']);
});
