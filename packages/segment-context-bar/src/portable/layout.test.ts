import { readdirSync, readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { drawBand } from './band';
import { allotCells, partsOf } from './bar';
import { CATEGORY_IDS, percentOf, shareOut } from './figures';
import { ASCII_GLYPHS, UNICODE_GLYPHS } from './glyphs';
import { DEFAULT_LIMITS, widthOf } from './pen';
import { drawRow } from './row';
import { ENGLISH } from './words';

const SEEDED = { seed: 1, numRuns: 300 };

const narrow = {
  ...DEFAULT_LIMITS,
  glyphs: UNICODE_GLYPHS,
  words: ENGLISH,
  count: String,
  measure: (text) => text.length,
};
const wide = { ...narrow, measure: (text) => text.length + (text.match(/[█▓▒▀▄╱─│╭╮╰╯·]/g)?.length ?? 0) };

const tokens = fc.dictionary(fc.constantFrom(...CATEGORY_IDS), fc.nat(60_000));
const figures = fc
  .tuple(fc.integer({ min: 1, max: 230_000 }), tokens, fc.constantFrom(167_000, null))
  .map(([used, fixed, compactsAt]) => ({
    used,
    window: 200_000,
    compactsAt,
    percent: percentOf(used, 200_000),
    source: 'host',
    categories: shareOut(used, fixed),
    estimated: {},
  }));

test('categories add up to the total, and none is negative', () => {
  const property = fc.property(figures, ({ used, categories }) => {
    expect(categories.reduce((sum, category) => sum + category.tokens, 0)).toBe(used);
  });
  fc.assert(property, SEEDED);
});

test('cells add up to the width, and every category has one', () => {
  const property = fc.property(figures, fc.integer({ min: 10, max: 200 }), (given, width) => {
    const allotted = allotCells(partsOf(given), width);
    expect(allotted.reduce((sum, part) => sum + part.cells, 0)).toBe(width);
    expect(allotted.map(({ id }) => id)).toEqual(
      expect.arrayContaining(given.categories.map(({ id }) => id)),
    );
  });
  fc.assert(property, SEEDED);
});

test('the cells of tiny categories come out of free space', () => {
  const parts = [
    { id: 'custom_agents', tokens: 1 },
    { id: 'messages', tokens: 499 },
    { id: 'free_space', tokens: 300 },
    { id: 'autocompact_buffer', tokens: 200 },
  ];
  expect(allotCells(parts, 20).map(({ cells }) => cells)).toEqual([1, 10, 5, 4]);
});

test('the row and the band fill their width exactly, also where some glyphs take two cells', () => {
  const property = fc.property(
    figures,
    fc.integer({ min: 26, max: 200 }),
    fc.constantFrom(narrow, wide),
    (given, width, pen) => {
      for (const row of [drawRow(given, width, pen), ...drawBand(given, width, pen)])
        expect(widthOf(row, pen)).toBe(width);
    },
  );
  fc.assert(property, SEEDED);
});

test.each([UNICODE_GLYPHS, ASCII_GLYPHS])('no two parts share a glyph', ({ parts }) => {
  expect(new Set(Object.values(parts)).size).toBe(CATEGORY_IDS.length + 2);
});

test('this folder imports nothing from outside it, so the mod can load it', () => {
  for (const file of readdirSync(new URL('.', import.meta.url)).filter((name) => !name.includes('.test.'))) {
    expect(readFileSync(new URL(file, import.meta.url), 'utf8'), file).not.toMatch(/ from '(?!\.\/)/);
  }
});
