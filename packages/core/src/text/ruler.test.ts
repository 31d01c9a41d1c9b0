import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { rulers } from './ruler';

const units = ['a', '機', '👩‍👩‍👧', '🇰🇷', '🙂‍↔️', 'e\u0301', '1\ufe0f\u20e3', '👍🏽', '\u1112\u1161\u11ab'];

test('Hangul and ideographs take two cells, and our glyphs one', () => {
  expect(['機能/상태', '▰▱█░·…↑✓✗\ue0b0', 'naïve Привет'].map(rulers[1].measure)).toEqual([9, 10, 12]);
});

test('a text measured in parts is as wide as when measured whole', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...units, ' ', '7', '·') }), (text) => {
      expect(rulers[1].measure(text)).toBe(stringWidth(text));
    }),
    { seed: 1 },
  );
});

test('symbols, ideographs and syllables are as wide as string-width says, without it', () => {
  const codes = Array.from({ length: 0xf900 - 0xa0 }, (_, index) => 0xa0 + index);
  const sample = codes
    .filter((code) => code < 0x2c00 || code % 97 === 0)
    .map((code) => String.fromCharCode(code));
  const differs = (text) =>
    rulers[1].measure(text) !== stringWidth(text) ||
    rulers[2].measure(text) !== stringWidth(text, { ambiguousIsNarrow: false });
  expect(sample.filter(differs)).toEqual([]);
});

test('ambiguous characters can count as two', () => {
  expect([1, 2].map((width) => rulers[width].measure('██████████'))).toEqual([10, 20]);
});

test('cutting splits no character, and leaves a text that fits', () => {
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...units)), fc.nat(20), (parts, cells) => {
      const cut = rulers[1].truncate(parts.join(''), cells, '…');
      expect(stringWidth(cut)).toBeLessThanOrEqual(cells);
      expect(['', ...parts.map((_, end) => parts.slice(0, end + 1).join(''))]).toContain(
        cut.replace('…', ''),
      );
    }),
    { seed: 1 },
  );
});
