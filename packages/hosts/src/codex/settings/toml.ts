/** Edits TOML by splicing its text. Values are TOML source, so one that is put back has its old bytes. */
import type { Fields } from '@statusline-kit/core';
import { type AST, getStaticTOMLValue, ParseError, parseTOML } from 'toml-eslint-parser';
import { splice } from '../../settings/splice';

export type Path = readonly string[];

/** Tells a table that we added from an empty one of the user's, which has to stay. */
const OUR_TABLE = ' # added by statusline-kit';

type Holder = AST.TOMLTopLevelTable | AST.TOMLTable | AST.TOMLInlineTable;

/** A table's header or a key, with its whole path. */
interface Place {
  path: Path;
  node: AST.TOMLTable | AST.TOMLKeyValue;
}

function parse(text: string): AST.TOMLTopLevelTable {
  try {
    return parseTOML(text.replace(/^\uFEFF/, ' '), { tomlVersion: '1.1' }).body[0];
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    throw new Error(`it is not valid TOML (${error.message.toLowerCase()} on line ${error.lineNumber})`);
  }
}

function placesIn(holder: Holder, above: Path = []): Place[] {
  return holder.body.flatMap((node) => {
    const own = node.type === 'TOMLTable' ? node.resolvedKey.map(String) : getStaticTOMLValue(node.key);
    const path = [...above, ...own];
    const inner = node.type === 'TOMLTable' ? node : node.value;
    const isHolder = inner.type === 'TOMLTable' || inner.type === 'TOMLInlineTable';
    return [{ path, node }, ...(isHolder ? placesIn(inner, path) : [])];
  });
}

const placesOf = (text: string): Place[] => placesIn(parse(text));
const startsWith = (path: Path, start: Path): boolean => start.every((key, at) => path[at] === key);
const isSame = (a: Path, b: Path): boolean => a.length === b.length && startsWith(a, b);
const keyOf = (path: Path): string =>
  path.map((key) => (/^[\w-]+$/.test(key) ? key : JSON.stringify(key))).join('.');
function lineEnd(text: string, from: number): number {
  return from + text.slice(from).search(/\r?\n|$/);
}

function valueAt(places: Place[], path: Path): AST.TOMLContentNode | undefined {
  const node = places.find((place) => isSame(place.path, path))?.node;
  return node?.type === 'TOMLKeyValue' ? node.value : undefined;
}

export function valuesOf(text: string): Fields {
  return getStaticTOMLValue(parse(text));
}

export function inlineTable(entries: Iterable<readonly [string, string]>): string {
  return `{ ${[...entries].map(([key, source]) => `${keyOf([key])} = ${source}`).join(', ')} }`;
}

/** The keys of the table at a path, each with its source. */
export function entriesAt(text: string, path: Path, places = placesOf(text)): Map<string, string> {
  const keys = places.flatMap((place) => (startsWith(place.path, path) && place.path[path.length]) || []);
  return new Map(keys.map((key) => [key, sourceAt(text, [...path, key], places) ?? '{}']));
}

/** A table that is spread over several lines comes as an inline one. */
export function sourceAt(text: string, path: Path, places = placesOf(text)): string | undefined {
  const value = valueAt(places, path);
  if (value) return text.slice(...value.range);
  const entries = entriesAt(text, path, places);
  return entries.size > 0 ? inlineTable(entries) : undefined;
}

/** Each line goes in with the break before it, so that a file which ends without one still does. */
function addTable(text: string, lines: string[], eol: string): string {
  if (text === '') return lines.join(eol) + eol;
  const end = text.replace(/\r?\n$/, '').length;
  return splice(text, end, end, ['', '', ...lines].join(eol));
}

function add(text: string, path: Path, source: string): string {
  const places = placesOf(text);
  const table = path.slice(0, -1);
  const eol = text.includes('\r\n') ? '\r\n' : '\n';
  const entry = (depth: number): string => `${keyOf(path.slice(depth))} = ${source}`;

  const outer = places.findLast(
    (place) => place.node.type === 'TOMLKeyValue' && startsWith(table, place.path),
  );
  if (outer?.node.type === 'TOMLKeyValue') {
    const { value } = outer.node;
    if (value.type !== 'TOMLInlineTable') throw new Error(`its "${keyOf(outer.path)}" is not a table`);
    const last = value.body.at(-1);
    const at = last ? last.range[1] : value.range[0] + 1;
    return splice(text, at, at, (last ? ', ' : '') + entry(outer.path.length));
  }

  // The table's header, or a key that is written under that header or an outer one.
  const depthOf = ({ path: own, node }: Place): number =>
    own.length - (node.type === 'TOMLTable' ? 0 : node.key.keys.length);
  const sibling = places.findLast((place) => startsWith(place.path, table) && depthOf(place) <= table.length);
  if (!sibling) return addTable(text, [`[${keyOf(table)}]${OUR_TABLE}`, entry(table.length)], eol);
  const at = lineEnd(text, sibling.node.range[1]);
  return splice(text, at, at, eol + entry(depthOf(sibling)));
}

/** Takes out a node's lines, and the blank one that `addTable` put before a header. */
function cutLines(text: string, [from, to]: AST.Range, isOurTable: boolean): string {
  const end = lineEnd(text, to);
  const before = text.slice(0, from).replace(/[ \t]*$/, '');
  if (!before.endsWith('\n'))
    return before + text.slice(end).replace(isOurTable ? /^(\r?\n){1,2}/ : /^\r?\n/, '');
  return before.replace(isOurTable ? /(\r?\n){1,2}$/ : /\r?\n$/, '') + text.slice(end);
}

function cut(text: string, node: Place['node']): string {
  if (node.type === 'TOMLTable' || node.parent.type !== 'TOMLInlineTable')
    return cutLines(text, node.range, isOurEmptyTable(text, node));
  const [from, to] = node.range;
  const before = node.parent.body[node.parent.body.indexOf(node) - 1];
  if (before && /^[\s,]*$/.test(text.slice(before.range[1], from))) return splice(text, before.range[1], to);
  return text.slice(0, from) + text.slice(to).replace(/^\s*,[ \t]*/, '');
}

/** A table's range ends with its last key, so this holds only of an empty one. */
function isOurEmptyTable(text: string, node: Place['node']): boolean {
  return node.type === 'TOMLTable' && text.startsWith(OUR_TABLE, node.range[1]);
}

/** Removes all that is at a path, and a table of ours that this leaves empty. */
export function remove(text: string, path: Path): string {
  const places = placesOf(text);
  const doomed =
    places.findLast(({ path: own }) => startsWith(own, path)) ??
    places.find(({ path: own, node }) => startsWith(path, own) && isOurEmptyTable(text, node));
  return doomed ? remove(cut(text, doomed.node), path) : text;
}

/** Puts a value at a path, in the form that the file has there. With `isSpread`, a new table gets a header. */
export function put(text: string, path: Path, source: string, isSpread = false): string {
  const places = placesOf(text);
  const value = valueAt(places, path);
  if (value) return splice(text, ...value.range, source);
  const present = entriesAt(text, path, places);
  const wanted = entriesAt(`value = ${source}`, ['value']);
  if (wanted.size === 0 || (present.size === 0 && !isSpread)) return add(remove(text, path), path, source);
  const changed = [...wanted].filter(([key, inner]) => present.get(key) !== inner);
  const filled = changed.reduce((edited, [key, inner]) => put(edited, [...path, key], inner), text);
  return [...present.keys()].reduce(
    (edited, key) => (wanted.has(key) ? edited : remove(edited, [...path, key])),
    filled,
  );
}

/** Tables of ours that Codex has since written to are the user's. */
export function disownTables(text: string): string {
  return text.replaceAll(`]${OUR_TABLE}`, ']');
}
