import { expect, it } from 'vitest';
import { type Element, treeOf } from './tree';

const all = (element: Element): Element[] =>
  typeof element === 'string' ? [element] : [element, ...element.children.flatMap(all)];
const elementsOf = (frame: string): Element[] => all(JSON.parse(treeOf(frame)));
const textIn = (frame: string): string =>
  elementsOf(frame)
    .filter((each) => typeof each === 'string')
    .join('');

it('keeps colours, backgrounds, styles and spaces', () => {
  const frame = '\x1b[0m  \x1b[1;3;4;31ma\x1b[0m\x1b[38;5;196;48;2;1;2;3mb\x1b[0m\x1b[2mc\x1b[0m\n';
  const text = (child: string, props = {}): object => ({ type: 'text', props, children: [child] });
  const line = (...children: object[]): object => ({ props: { maxLines: 1 }, children });
  expect(JSON.parse(treeOf(frame)).children[0].children).toMatchObject([
    line(
      text('  ', { preserveWhitespace: true }),
      text('a', { color: 'red', weight: 'bold', italic: true, underline: true }),
    ),
    { type: 'row', props: { background: '#010203' }, children: [line(text('b', { color: '#ff0000' }))] },
    line(text('c', { color: '#808080' })),
  ]);
});

it('links only to the web', () => {
  const link = (address: string): string => `\x1b]8;;${address}\x07x\x1b]8;;\x07`;
  const frame = ['https://example.com/a b', 'file:///a', 'https://'].map(link).join('');
  expect(treeOf(frame).match(/"href":"[^"]*"/g)).toEqual(['"href":"https://example.com/a%20b"']);
  expect(textIn(frame)).toBe('xxx');
});

it('gives up styles, and no text, to stay within 256 nodes', () => {
  const row = Array.from({ length: 200 }, (_, at) => `\x1b[48;5;${at}mx`).join('');
  const frame = [row, row, row].join('\n');
  expect(elementsOf(frame).length).toBeLessThanOrEqual(256);
  expect(elementsOf(frame).length).toBeGreaterThan(200);
  expect(textIn(frame)).toBe('x'.repeat(600));
});

it('cuts a huge frame to what Codex takes, and never through a character', () => {
  const frame = `${'█'.repeat(1799)}${'😀'.repeat(9000)}\n`.repeat(5);
  expect(Buffer.byteLength(textIn(frame))).toBeLessThanOrEqual(16 * 1024);
  expect(treeOf(frame)).not.toMatch(/\\ud/);
});
