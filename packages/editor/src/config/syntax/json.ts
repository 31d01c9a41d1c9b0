import { type Node as JsonNode, parseTree } from 'jsonc-parser';
import type { Member, Node } from './tree';

function memberOf(node: JsonNode): Member {
  const [key, value] = node.type === 'property' ? (node.children ?? []) : [];
  const span = { start: node.offset, end: node.offset + node.length };
  return { ...span, key: key ? String(key.value) : null, isSpread: false, value: nodeOf(value ?? node) };
}

function nodeOf({ type, offset, length, children = [], value }: JsonNode): Node {
  const span = { start: offset, end: offset + length };
  if (type !== 'array' && type !== 'object') return { ...span, kind: 'scalar', value };
  const inner = { start: span.start + 1, end: span.end - 1 };
  return {
    ...span,
    kind: type === 'array' ? 'list' : 'map',
    isBlock: false,
    inner,
    members: children.map(memberOf),
  };
}

export function parseJson(text: string): Node | null {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  return tree ? nodeOf(tree) : null;
}
