import {
  isMap,
  isScalar,
  isSeq,
  type Pair,
  type ParsedNode,
  parseDocument,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { lineEnd, lineStart } from './text';
import { type Member, type Node, Refusal } from './tree';

/** The colon or dash that a value follows. */
interface Opener {
  end: number;
  /** Of the block that it is in, if any. */
  blockColumn?: number;
}

function spanOf(
  text: string,
  { range: [start, end], anchor, tag }: ParsedNode,
): { start: number; end: number } {
  // A node's range leaves out its anchor and tag, and takes in the line break after a block.
  const before = anchor || tag ? /([&!]\S*\s+)+$/.exec(text.slice(Math.max(0, start - 200), start)) : null;
  return { start: start - (before?.[0].length ?? 0), end: start + text.slice(start, end).trimEnd().length };
}

/** An empty value lies where the next thing does, so a member that has one ends with its colon or dash. */
function endOf(value: Node, opener: Opener): number {
  return value.start < value.end ? value.end : opener.end;
}

function entryOf(
  text: string,
  { key, value }: Pair<ParsedNode, ParsedNode | null>,
  isBlock: boolean,
): Member {
  const { start, end } = spanOf(text, key);
  const colon = /^\s*:/.exec(text.slice(end, lineEnd(text, end)))?.[0].length ?? 0;
  const opener = { end: end + colon, blockColumn: isBlock ? start - lineStart(text, start) : undefined };
  const node: Node = value ? nodeOf(text, value, opener) : { kind: 'scalar', value: null, start: end, end };
  const name = isScalar(key) && key.source !== '<<' ? String(key.value) : null;
  return { start, end: endOf(node, opener), key: name, isSpread: name === null, value: node };
}

function itemsOf(text: string, { items, srcToken }: YAMLSeq.Parsed): Member[] {
  const tokens = srcToken?.type === 'block-seq' ? srcToken.items.flatMap(({ start }) => start) : [];
  const dashes = tokens.filter(({ type }) => type === 'seq-item-ind');
  return items.map((item, index) => {
    const dash = dashes[index]?.offset;
    const opener =
      dash === undefined
        ? { end: item.range[0] }
        : { end: dash + 1, blockColumn: dash - lineStart(text, dash) };
    const value = nodeOf(text, item, opener);
    return { start: dash ?? value.start, end: endOf(value, opener), key: null, isSpread: false, value };
  });
}

function collectionOf(text: string, node: YAMLMap.Parsed | YAMLSeq.Parsed, opener: Opener | null): Node {
  const isBlock = !node.flow;
  const members = isSeq(node) ? itemsOf(text, node) : node.items.map((pair) => entryOf(text, pair, isBlock));
  const { start, end } = isBlock
    ? { start: members[0]?.start ?? 0, end: members.at(-1)?.end ?? 0 }
    : spanOf(text, node);
  // `[use: git]` holds a map that has no braces.
  if (!isBlock && !node.srcToken) return { kind: 'code', start, end };
  const inner = isBlock
    ? { start: opener?.end ?? start, end: lineEnd(text, end) }
    : { start: start + 1, end: end - 1 };
  return {
    kind: isSeq(node) ? 'list' : 'map',
    start,
    end,
    isBlock,
    inner,
    members,
    blockColumn: opener?.blockColumn,
  };
}

function nodeOf(text: string, node: ParsedNode, opener: Opener | null): Node {
  const span = spanOf(text, node);
  const collection = isMap(node) || isSeq(node) ? collectionOf(text, node, opener) : null;
  // A change to what has an anchor would change its aliases too.
  if (node.anchor || node.tag) return { kind: 'code', start: span.start, end: (collection ?? span).end };
  if (collection) return collection;
  const value = isScalar(node) ? node.value : undefined;
  const isPlain =
    value === null || typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
  return isPlain ? { ...span, kind: 'scalar', value } : { ...span, kind: 'code' };
}

export function parseYaml(text: string): Node {
  const { contents, errors } = parseDocument(text, { keepSourceTokens: true });
  if (errors[0])
    throw new Refusal(
      `only strictly valid YAML can be edited in place. ${errors[0].message.split(':\n')[0]}.`,
    );
  if (contents && !(isScalar(contents) && contents.value === null)) return nodeOf(text, contents, null);
  const end = { start: text.length, end: text.length };
  return { ...end, kind: 'map', isBlock: true, inner: end, members: [] };
}
