import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseTerminalOutput as parse } from './terminal-output';

test.each([
  ['31', { color: 1 }],
  ['1;92;104', { bold: true, color: 10, background: 12 }],
  ['38;5;0;3', { color: 0, italic: true }],
  ['48;2;255;8;0;4', { background: '#ff0800', underline: true }],
  ['38:2::1:2:3;2', { color: '#010203', dim: true }],
  ['38:5:208', { color: 208 }],
  ['58;5;1', {}],
  ['38;5;999', {}],
  ['38;2;1', {}],
  ['1;2;31;41;4;22;39;49;4:0', {}],
  ['1;31;', {}],
])('reads the style %s', (parameters, style) => {
  expect(parse(`\x1b[${parameters}mx`)).toEqual([[{ text: 'x', ...style }]]);
});

test.each(['\x07', '\x1b\\'])('keeps a link that ends with %j', (end) => {
  expect(parse(`\x1b]8;id=1;https://example.com/a;b${end}docs\x1b]8;;${end}!`)).toEqual([
    [{ text: 'docs', link: 'https://example.com/a;b' }, { text: '!' }],
  ]);
});

test.each([
  ['clearing the screen', '\x1b[2J\x1b[H'],
  ['a private mode', '\x1b[?1049h\x1b[>4;1m'],
  ['a title', '\x1b]0;title\x07'],
  ['a clipboard write', '\x1b]52;c;aGk=\x1b\\'],
  ['a picture', '\x1bPq#0\x1b\\\x1b_Gf=24\x1b\\'],
  ['a reset and a character set', '\x1bc\x1b(B'],
  ['8-bit sequences', '\x9b2J\x9d0;title\x9c'],
])('drops %s', (_, sequence) => {
  expect(parse(`a${sequence}b`)).toEqual([[{ text: 'a' }, { text: 'b' }]]);
});

test('trims rows and drops blank ones as the host does, and lets a colour run on', () => {
  expect(parse('\uFEFF  \x1b[32mone \r\n\r\ntwo\n\x1b[0m\n\x1b[0m  three\n')).toEqual([
    [{ text: 'one', color: 2 }],
    [{ text: 'two', color: 2 }],
    [{ text: '  three' }],
  ]);
});

test('loses no later row to a sequence that is never closed', () => {
  expect(parse('a\x1b]0;title\nb')).toEqual([[{ text: 'a' }], [{ text: 'b' }]]);
});

test('lets no escape through, whatever is printed', () => {
  const unit = fc.constantFrom(...'\x1b\x1b\x07\x9b\x9d\n[]\\;:0138mPa');
  const property = fc.property(fc.string({ unit, maxLength: 40, size: 'max' }), (output) => {
    const texts = parse(output).flatMap((row) => row.map((span) => span.text));
    expect([...texts.join('')].filter((character) => '\x1b\x9b\x9d\n'.includes(character))).toEqual([]);
  });
  fc.assert(property, { seed: 1, numRuns: 500 });
});
