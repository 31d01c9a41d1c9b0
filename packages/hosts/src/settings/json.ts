// These edits splice the text. jsonc-parser's own `modify` would reformat the neighbouring property too.
import { isFields } from '@statusline-kit/core';
import { createScanner, type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import type { SettingsSyntax } from '../host';
import { splice } from './splice';
import { parseSettings } from './values';

/** The host reads comments and trailing commas. One that does not ignores a file which has them. */
type Dialect = { isLenient: boolean };

function parse(text: string, { isLenient }: Dialect): Node {
  const errors: ParseError[] = [];
  const options = { disallowComments: !isLenient, allowTrailingComma: isLenient };
  const root = parseTree(text.replace(/^\uFEFF/, ' '), errors, options);
  const [error] = errors;
  if (error) {
    const cause = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&');
    const line = text.slice(0, error.offset).split('\n').length;
    throw new Error(`it is not valid JSON (${cause.toLowerCase()} on line ${line})`);
  }
  if (root?.type !== 'object') throw new Error('it does not hold a JSON object');
  return root;
}

const endOf = (node: Node): number => node.offset + node.length;

/** Of two with one key, the later counts. */
function propertyOf(object: Node, key: string): Node | undefined {
  return object.children?.findLast((node) => node.children?.[0]?.value === key);
}

/** The value at a path, or else the deepest object on the way, with the keys that are missing from there. */
function walk(node: Node, path: readonly string[], above = ''): { node: Node; missing: readonly string[] } {
  const [key, ...rest] = path;
  if (key === undefined) return { node, missing: [] };
  if (node.type !== 'object') throw new Error(`its "${above}" is not an object`);
  const value = propertyOf(node, key)?.children?.[1];
  return value ? walk(value, rest, key) : { node, missing: path };
}

/** The line break and the indentation before a key that is `depth` objects deep: empty in a file of one line. */
function keyBreak(text: string, root: Node, depth: number): string {
  const [first] = root.children ?? [];
  const usual = text.includes('\r\n') ? '\r\n  ' : '\n  ';
  const [, lineEnd = '', indent = ''] =
    /(\r?\n)([ \t]*)$/.exec(first ? text.slice(0, first.offset) : usual) ?? [];
  return lineEnd + indent.repeat(depth);
}

/** Where the comma after a property is. -1 when it has none. */
function commaAfter(text: string, property: Node): number {
  const scanner = createScanner(text, true);
  scanner.setPosition(endOf(property));
  scanner.scan();
  return text[scanner.getTokenOffset()] === ',' ? scanner.getTokenOffset() : -1;
}

/** Adds a last property, below any comment on the one before. `breaks` go before it and before the closing brace. */
function append(
  text: string,
  object: Node,
  entry: string,
  [inner, outer]: readonly [string, string],
): string {
  const last = object.children?.at(-1);
  const close = endOf(object) - 1;
  const end = text.slice(0, close).trimEnd().length;
  const hasComment = text.slice(last ? endOf(last) : object.offset, end).includes('/');
  const line = (inner || (hasComment ? '\n' : '')) + entry;
  if (!last) return hasComment ? splice(text, end, end, line) : splice(text, end, close, line + outer);
  if (commaAfter(text, last) >= 0) return splice(text, end, end, `${line},`);
  return splice(splice(text, end, end, line), endOf(last), endOf(last), ',');
}

/** Takes out a property with its comma, and an object that it leaves empty. Comments stay. */
function remove(text: string, property: Node): string {
  const object = property.parent ?? property;
  const siblings = object.children ?? [];
  const before = siblings[siblings.indexOf(property) - 1];
  const start = text.slice(0, property.offset).trimEnd().length;
  const own = commaAfter(text, property);
  if (
    /^{\s*,?\s*}$/.test(
      text.slice(object.offset, property.offset) + text.slice(endOf(property), endOf(object)),
    )
  )
    return object.parent ? remove(text, object.parent) : splice(text, object.offset, endOf(object), '{}');
  const cut = (whole: string): string => {
    // The line break that ends a comment has to stay, unless another follows.
    const endsComment = text.slice(before ? endOf(before) : object.offset, start).includes('//');
    const keepsBreak = endsComment && !/^[ \t]*\r?\n/.test(whole.slice(endOf(property)));
    return splice(whole, keepsBreak ? property.offset : start, endOf(property));
  };
  if (own >= 0) return cut(splice(text, own, own + 1));
  const earlier = before ? commaAfter(text, before) : -1;
  return earlier < 0 ? cut(text) : splice(cut(text), earlier, earlier + 1);
}

/** A status line that is one object in a JSON file, at `path`. */
export function jsonSyntax(path: readonly string[], dialect: Dialect): SettingsSyntax {
  return {
    empty: '{}\n',
    read(text) {
      const { node, missing } = walk(parse(text, dialect), path);
      return missing.length === 0 ? text.slice(node.offset, endOf(node)) : null;
    },
    write(text, statusLine) {
      const root = parse(text, dialect);
      const { node, missing } = walk(root, path);
      if (statusLine === null) return missing.length === 0 && node.parent ? remove(text, node.parent) : text;
      if (missing.length === 0) return splice(text, node.offset, endOf(node), statusLine);
      const breakAt = (depth: number): string => keyBreak(text, root, depth);
      const depth = path.length - missing.length;
      const entry = missing.reduceRight(
        (value, key, at) =>
          at === 0
            ? `"${key}": ${value}`
            : `{${breakAt(depth + at + 1)}"${key}": ${value}${breakAt(depth + at)}}`,
        statusLine,
      );
      return append(text, node, entry, [breakAt(depth + 1), breakAt(depth)]);
    },
    format(text, value) {
      const root = parse(text, dialect);
      const indent = keyBreak(text, root, 1).replace(/\r?\n/, '');
      return JSON.stringify(value, null, indent).replaceAll('\n', keyBreak(text, root, path.length));
    },
    commandOf(statusLine) {
      const value = parseSettings(statusLine);
      return isFields(value) && typeof value.command === 'string' && value.command.trim()
        ? value.command
        : null;
    },
    byHand: (value) =>
      path.reduceRight(
        (inner, key, at) => `"${key}": ${at + 1 < path.length ? `{ ${inner} }` : inner}`,
        JSON.stringify(value),
      ),
  };
}
