import { expect, test } from 'vitest';
import { cleanLink, cleanText } from './clean';

test.each([
  ['a\x1b[2J\x1b[1;31mb', 'ab'],
  ['a\x1b]0;title\x1b\\b', 'ab'],
  ['a\x1b]8;;https://example.com', 'a'],
  ['a\x9b2Jb\x1bcc\x1b', 'abc'],
  ['a\r\nb\tc\u2028d', 'a b c d'],
  ['a\u202eb\u2066c\x00\x7f', 'abc'],
  ['a\ud83d', 'a\ufffd'],
  ['👩‍👩‍👧 機能 שלום', '👩‍👩‍👧 機能 שלום'],
])('%j is cleaned to %j', (text, cleaned) => {
  expect(cleanText(text)).toBe(cleaned);
});

test.each([
  ['https://example.com/a%20b?c=d', 'https://example.com/a%20b?c=d'],
  ['file:///home/my 폴더', 'file:///home/my%20%ED%8F%B4%EB%8D%94'],
  ['javascript:alert(1)', null],
  ['https://example.com/\x07\x1b[2J', null],
  ['https://example.com/\ud83d', null],
  ['https://', null],
])('the link %j becomes %j', (link, cleaned) => {
  expect(cleanLink(link)).toBe(cleaned);
});
