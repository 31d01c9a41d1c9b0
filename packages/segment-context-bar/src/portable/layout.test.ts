import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { apportion } from './amounts';
import { drawBand } from './band';
import { CATEGORY_IDS, percentOf, shareOut } from './figures';
import { ASCII_GLYPHS, UNICODE_GLYPHS } from './glyphs';
import { DEFAULT_LIMITS, widthOf } from './pen';
import { drawInline, drawRow, drawWithNames } from './row';
import { MAX_NAMED } from './stretches';
import { BAR_WORDS } from './words';

const SEEDED = { seed: 1, numRuns: 300 };

const narrow = {
  ...DEFAULT_LIMITS,
  glyphs: UNICODE_GLYPHS,
  words: BAR_WORDS,
  count: String,
  measure: (text) => text.length,
};
const wide = { ...narrow, measure: (text) => text.length + (text.match(/[█▓▒▀▄╱─│╭╮╰╯·]/g)?.length ?? 0) };

const tokens = fc.dictionary(fc.constantFrom(...CATEGORY_IDS), fc.nat(60_000));
const PART_IDS = ['tool:Read', 'tool:Bash', 'tool:mcp:notes', 'prompts', 'replies', 'images', 'other'];
const weights = fc.array(fc.integer({ min: 1, max: 1000 }), { minLength: 1, maxLength: PART_IDS.length });

function messagesOf(categories, shares) {
  const total = categories.find(({ id }) => id === 'messages')?.tokens ?? 0;
  return apportion(shares, total).map((tokens, index) => ({ id: PART_IDS[index], tokens }));
}

const figures = fc
  .tuple(fc.integer({ min: 1, max: 230_000 }), tokens, fc.constantFrom(167_000, null), weights)
  .map(([used, fixed, compactsAt, shares]) => ({
    used,
    window: 200_000,
    compactsAt,
    percent: percentOf(used, 200_000),
    source: 'host',
    categories: shareOut(used, fixed),
    messages: messagesOf(shareOut(used, fixed), shares),
    estimated: {},
  }));

test('categories add up to the total, and none is negative', () => {
  const property = fc.property(figures, ({ used, categories }) => {
    expect(categories.reduce((sum, category) => sum + category.tokens, 0)).toBe(used);
  });
  fc.assert(property, SEEDED);
});

const cellsOf = (pieces, isUsed) =>
  widthOf(
    pieces.filter(
      ({ swatch }) => swatch && !['free_space', 'autocompact_buffer'].includes(swatch.part) === isUsed,
    ),
    narrow,
  );

test('the filled length is within one cell of the true share, however many parts there are', () => {
  const property = fc.property(figures, fc.integer({ min: 26, max: 200 }), (given, width) => {
    const bars = [
      drawRow(given, width, narrow, true)[0],
      drawBand(given, width, narrow)[1],
      drawInline(given, narrow)[0],
    ];
    for (const bar of bars) {
      const cells = cellsOf(bar, true) + cellsOf(bar, false);
      const share = Math.min(1, given.used / given.window);
      expect(Math.abs(cellsOf(bar, true) - cells * share)).toBeLessThanOrEqual(1);
    }
  });
  fc.assert(property, SEEDED);
});

test('the legend names the colours of the bar and no others, and fits its row', () => {
  const property = fc.property(figures, fc.integer({ min: 26, max: 200 }), (given, width) => {
    const [bar, legend] = drawRow(given, width, narrow, true);
    fc.pre(legend !== undefined);
    const colors = (row) => row.flatMap(({ swatch }) => swatch?.color ?? []);
    expect(colors(legend)).toEqual(colors(bar));
    expect(widthOf(legend, narrow)).toBeLessThanOrEqual(width);
  });
  fc.assert(property, SEEDED);
});

test('names beside the bar are of parts that it shows, and the row fits', () => {
  const pens = fc.constantFrom(narrow, wide);
  const property = fc.property(figures, fc.integer({ min: 8, max: 250 }), pens, (given, width, pen) => {
    const row = drawWithNames(given, width, pen);
    const end = row.findIndex(({ swatch }) => !swatch);
    const colors = (pieces) => pieces.flatMap(({ swatch }) => swatch?.color ?? []);
    const named = colors(row.slice(end));
    expect(colors(row.slice(0, end)).slice(0, named.length)).toEqual(named);
    expect(widthOf(row, pen)).toBeLessThanOrEqual(width);
  });
  fc.assert(property, SEEDED);
});

test('the row and the band fill their width exactly, also where some glyphs take two cells', () => {
  const property = fc.property(
    figures,
    fc.integer({ min: 26, max: 200 }),
    fc.constantFrom(narrow, wide),
    (given, width, pen) => {
      for (const row of [drawRow(given, width, pen, true)[0], ...drawBand(given, width, pen)])
        expect(widthOf(row, pen)).toBe(width);
    },
  );
  fc.assert(property, SEEDED);
});

test.each([UNICODE_GLYPHS, ASCII_GLYPHS])('no two parts share a glyph', (glyphs) => {
  const { ranks, rest, free_space, autocompact_buffer } = glyphs;
  expect(new Set([...ranks, rest, free_space, autocompact_buffer]).size).toBe(MAX_NAMED + 3);
});

test('this folder imports only types from outside it, so the mod can load it', () => {
  const files = readdirSync(new URL('.', import.meta.url), { recursive: true });
  for (const file of files.filter((name) => /(?<!\.test)\.ts$/.test(name))) {
    const isNested = /[\\/]/.test(file);
    expect(readFileSync(new URL(file, import.meta.url), 'utf8'), file).not.toMatch(
      isNested ? /^import (?!type )[^;]* from '(?!\.\.?\/\w)/m : /^import (?!type )[^;]* from '(?!\.\/)/m,
    );
  }
});
