import fc from 'fast-check';
import { expect, test } from 'vitest';
import { jsonSyntax } from './json';
import { parseSettings } from './values';

const {
  read: statusLineText,
  write: withStatusLine,
  format: formatLike,
} = jsonSyntax(['statusLine'], { isLenient: false });
const ours = { type: 'command', command: 'ours' };
const set = (text) => withStatusLine(text, formatLike(text, ours));

test('a new statusLine takes the tabs and line ends of the file, and reformats no neighbour', () => {
  expect(set('\uFEFF{\r\n\t"allow": [1,2]\r\n}\r\n')).toBe(
    '\uFEFF{\r\n\t"allow": [1,2],\r\n\t"statusLine": {\r\n\t\t"type": "command",\r\n\t\t"command": "ours"\r\n\t}\r\n}\r\n',
  );
});

test('a file of one line stays one line, and an empty object is laid out', () => {
  expect(set('{"a":1}')).toBe('{"a":1,"statusLine": {"type":"command","command":"ours"}}');
  expect(set('{}\n')).toBe(`${JSON.stringify({ statusLine: ours }, null, 2)}\n`);
});

test('of two statusLine keys the last counts, and a nested one does not', () => {
  expect(statusLineText('{"statusLine":1,"statusLine":2,"env":{"statusLine":3}}')).toBe('2');
});

test('a statusLine in first place is removed with its comma', () => {
  expect(withStatusLine('{\n  "statusLine": {},\n  "a": 1\n}', null)).toBe('{\n  "a": 1\n}');
});

test.each([
  ['{\n  "a": 1,\n}', /not valid JSON .*line 3/],
  ['{\n  // why\n  "a": 1\n}', /invalid comment token on line 2/],
  ['[]', /does not hold a JSON object/],
])('%j is refused with its cause', (text, cause) => {
  expect(() => statusLineText(text)).toThrow(cause);
});

test('setting statusLine and putting the old one back gives the same bytes, for any settings', () => {
  const settings = fc.dictionary(fc.oneof(fc.string(), fc.constant('statusLine')), fc.jsonValue());
  const style = fc.tuple(fc.constantFrom('', '  ', '    ', '\t'), fc.constantFrom('\n', '\r\n'));
  fc.assert(
    fc.property(settings, style, (value, [indent, lineEnd]) => {
      const text = JSON.stringify(value, null, indent).replaceAll('\n', lineEnd);
      expect(JSON.parse(set(text))).toEqual({ ...JSON.parse(text), statusLine: ours });
      expect(withStatusLine(set(text), statusLineText(text))).toBe(text);
    }),
    { seed: 1, numRuns: 200 },
  );
});

const nested = jsonSyntax(['ui', 'statusLine'], { isLenient: true });
const setNested = (text) => nested.write(text, nested.format(text, ours));

test('a nested statusLine brings its object, laid out as the file is', () => {
  expect(setNested('{\n  "a": 1\n}\n')).toBe(
    `${JSON.stringify({ a: 1, ui: { statusLine: ours } }, null, 2)}\n`,
  );
});

test.each([
  '{}\n',
  '{\n  // nothing yet\n}\n',
  '{\n  "a": 1 // why, and how\n}\n',
  '{\r\n\t"ui": {\r\n\t\t"theme": "x", // dark\r\n\t},\r\n\t/* later */ "b": [1,],\r\n}',
  '{"a": 1 // why\n}',
  '{ "ui": { "theme": "x" } }',
  '{\n  "ui": {\n    "statusLine": { /* mine */ "command": "x" } // old\n  }\n}',
])('comments and trailing commas stay where they are: %j', (text) => {
  expect(parseSettings(setNested(text)).ui.statusLine).toEqual(ours);
  expect(nested.write(setNested(text), nested.read(text))).toBe(text);
});

test('comments that were added around ours outlast it', () => {
  const text = '{"ui": {"a": 1, // before\n"statusLine": {} /* after */, "b": 2}}';
  expect(nested.write(text, null)).toBe('{"ui": {"a": 1, // before\n /* after */ "b": 2}}');
});

test('a value in the way is named', () => {
  expect(() => nested.read('{"ui": true}')).toThrow('its "ui" is not an object');
});
