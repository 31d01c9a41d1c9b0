import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';

// These edits splice the text. jsonc-parser's own `modify` would reformat the neighbouring property too.

const KEY = 'statusLine';

/** Claude Code reads strict JSON, so a file with comments is one that it ignores. */
function parse(text: string): { root: Node; properties: Node[]; index: number } {
  const errors: ParseError[] = [];
  const root = parseTree(text.replace(/^\uFEFF/, ' '), errors, { disallowComments: true });
  const [error] = errors;
  if (error) {
    const cause = printParseErrorCode(error.error).replace(/\B[A-Z]/g, ' $&');
    const line = text.slice(0, error.offset).split('\n').length;
    throw new Error(`it is not valid JSON (${cause.toLowerCase()} on line ${line})`);
  }
  if (root?.type !== 'object') throw new Error('it does not hold a JSON object');
  const properties = root.children ?? [];
  return { root, properties, index: properties.findLastIndex((node) => node.children?.[0]?.value === KEY) };
}

const endOf = (node: Node): number => node.offset + node.length;

function splice(text: string, start: number, end: number, insert: string): string {
  return text.slice(0, start) + insert + text.slice(end);
}

/** The line break and indentation before a top-level key: empty in a file of one line. */
function keyBreak(text: string): string {
  const [first] = parse(text).properties;
  if (!first) return text.includes('\r\n') ? '\r\n  ' : '\n  ';
  return /\r?\n[ \t]*$/.exec(text.slice(0, first.offset))?.[0] ?? '';
}

/** The value of `statusLine` exactly as it is written. Throws the cause when the text is not settings. */
export function statusLineText(text: string): string | null {
  const { properties, index } = parse(text);
  const value = properties[index]?.children?.[1];
  return value ? text.slice(value.offset, endOf(value)) : null;
}

/** A top-level value as JSON, with the indentation and line ends that `text` uses. */
export function formatLike(text: string, value: unknown): string {
  const lineBreak = keyBreak(text);
  return JSON.stringify(value, null, lineBreak.replace(/\r?\n/, '')).replaceAll('\n', lineBreak);
}

/** Sets `statusLine` to the given JSON text, or removes it, and leaves every other character alone. */
export function withStatusLine(text: string, json: string | null): string {
  const { root, properties, index } = parse(text);
  const property = properties[index];
  if (json === null) {
    if (!property) return text;
    const [before, after] = [properties[index - 1], properties[index + 1]];
    if (before) return splice(text, endOf(before), endOf(property), '');
    if (after) return splice(text, property.offset, after.offset, '');
    return splice(text, root.offset, endOf(root), '{}');
  }
  const value = property?.children?.[1];
  if (value) return splice(text, value.offset, endOf(value), json);
  const lineBreak = keyBreak(text);
  const entry = `${lineBreak}"${KEY}": ${json}`;
  const last = properties.at(-1);
  if (last) return splice(text, endOf(last), endOf(last), `,${entry}`);
  return splice(text, root.offset, endOf(root), `{${entry}${lineBreak.replace(/ +$/, '')}}`);
}
