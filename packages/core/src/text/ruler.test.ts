import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import stringWidth from 'string-width';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { openShelf } from '../state/shelf';
import { measureClusters } from '../unicode';
import { openRuler } from './ruler';

vi.mock('../unicode', { spy: true });
beforeEach(() => vi.clearAllMocks());

function scratchShelf() {
  const folder = mkdtempSync(join(tmpdir(), 'widths-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  return openShelf(folder);
}

test('our glyphs, Hangul and ideographs are measured without the Unicode tables', () => {
  const { measure } = openRuler(1);
  expect(['機能/상태', '▰▱█░·…↑✓✗\ue0b0', 'naïve Привет'].map(measure)).toEqual([9, 10, 12]);
  expect(measureClusters).not.toHaveBeenCalled();
});

test('every character has the width that string-width gives it', () => {
  const { measure } = openRuler(1);
  const codes = Array.from({ length: 0x3500 }, (_, code) => code).concat(
    0x9fff,
    0xd7a3,
    0xf8ff,
    0xff60,
    0xf0001,
  );
  const texts = codes.filter((code) => code >= 0xa0).map((code) => `a${String.fromCodePoint(code)}`);
  expect(texts.filter((text) => measure(text) !== stringWidth(text))).toEqual([]);
}, 60_000);

test('ambiguous characters can count as two', () => {
  expect([1, 2].map((width) => openRuler(width).measure('██████████'))).toEqual([10, 20]);
});

test('cutting splits no character, and leaves a text that fits', () => {
  const units = ['a', '機', '👩‍👩‍👧', '🇰🇷', '🙂‍↔️', 'e\u0301', '1\ufe0f\u20e3', '👍🏽', '\u1112\u1161\u11ab'];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...units)), fc.nat(20), (parts, cells) => {
      const cut = openRuler(1).truncate(parts.join(''), cells, '…');
      expect(stringWidth(cut)).toBeLessThanOrEqual(cells);
      expect(['', ...parts.map((_, end) => parts.slice(0, end + 1).join(''))]).toContain(
        cut.replace('…', ''),
      );
    }),
    { seed: 1 },
  );
});

test('a width that was looked up is remembered, but the text is not', () => {
  const shelf = scratchShelf();
  const first = openRuler(1, shelf);
  first.measure('12 🔥');
  first.save();
  vi.clearAllMocks();
  expect(openRuler(1, shelf).measure('345 🔥')).toBe(6);
  expect(measureClusters).not.toHaveBeenCalled();
  expect(readFileSync(shelf.path('widths-1'), 'utf8')).not.toContain('🔥');
});

test('only so many widths are remembered', () => {
  const shelf = scratchShelf();
  const ruler = openRuler(1, shelf);
  for (let code = 0x1f400; code < 0x1f600; code++) ruler.measure(String.fromCodePoint(code));
  ruler.save();
  expect(shelf.get('widths-1')).toHaveLength(200);
});
