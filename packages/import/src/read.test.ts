import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratch } from '../../../test/scratch';
import { readSettings } from './read';

const WIDGETS = [
  { id: '1', type: 'model', metadata: { a: 'b' }, color: 'cyan' },
  { id: '2', type: 'custom-command', commandPath: "awk '{ print }' notes.txt" },
  { id: '3', type: 'session-cost', metadata: { hide: 'zero' }, rawValue: true },
];
const TEXT = JSON.stringify(
  { version: 3, lines: [WIDGETS], colorLevel: 3, powerline: { enabled: true } },
  null,
  2,
);

function reader() {
  const folder = scratch();
  return (content) => {
    writeFileSync(join(folder, 'settings.json'), content);
    return readSettings(join(folder, 'settings.json'));
  };
}

test.each([
  ['a byte-order mark and CRLF', `\uFEFF${TEXT.replaceAll('\n', '\r\n')}`],
  ['a comment and a trailing comma', `// Mine\n${TEXT.replace('true\n  }', 'true,\n  },')}`],
])('a file with %s reads as a clean one', (_, content) => {
  const read = reader();
  expect(read(content)).toEqual(read(TEXT));
});

test('a file that is cut anywhere gives its whole widgets and no others, or says that it is cut', () => {
  const read = reader();
  const [whole] = read(TEXT).settings.lines;
  const counts = new Set();
  for (let length = 1; length < TEXT.length; length++) {
    const cut = TEXT.slice(0, length);
    if (!cut.includes('"cyan"\n      }')) {
      expect(() => read(cut)).toThrow('cut short');
      continue;
    }
    const { settings, isCutShort } = read(cut);
    counts.add(settings.lines[0].length);
    expect([isCutShort, settings.lines[0]]).toEqual([true, whole.slice(0, settings.lines[0].length)]);
  }
  expect([...counts]).toEqual([1, 2, 3]);
});

test.each([
  [' \n', 'is empty'],
  [TEXT.replace('"cyan"', 'cyan'), 'is not valid JSON at line 11'],
  [`${TEXT}}`, 'is not valid JSON at line'],
  ['\0'.repeat(50), 'is not valid JSON at line 1'],
  ['{ "statusLine": {} }', 'has no widgets'],
  ['[]', 'has no widgets'],
  [JSON.stringify({ lines: [Array(501).fill({})] }), 'The limit is 500'],
  [' '.repeat(2 ** 20 + 1), 'over 1 MiB'],
])('case %# is refused with its cause', (content, cause) => {
  expect(() => reader()(content)).toThrow(cause);
});

test('the one row of the first versions is read', () => {
  expect(reader()('{ "items": [{ "type": "model" }] }').settings).toMatchObject({
    version: 1,
    lines: [[{ type: 'model' }]],
  });
});

test('a value of the wrong type costs only itself', () => {
  const { settings } = reader()(
    '{ "colorLevel": 9, "lines": [[7, { "type": "model", "bold": "x", "color": "red" }], null] }',
  );
  expect(settings).toMatchObject({
    colorLevel: 2,
    lines: [[{ type: '' }, { bold: false, color: 'red' }], []],
  });
});
