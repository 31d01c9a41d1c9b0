/** What JSON, YAML and code have in common, with the place of each part, so that an edit changes only that. */
import type { Value } from '@statusline-kit/config/manage';

export type Format = 'code' | 'json' | 'yaml';

export interface Span {
  start: number;
  end: number;
}

/** Where a segment's factory comes from: its built-in name, its package, or its name in the config's code. */
export interface Origin {
  kind: 'built-in' | 'package' | 'local';
  name: string;
}

export interface Collection extends Span {
  kind: 'list' | 'map';
  /** Laid out by indentation, as YAML allows, and not between brackets. */
  isBlock: boolean;
  /** What lies between the brackets, or after the colon or dash that opens a block. */
  inner: Span;
  members: Member[];
  /** The column of the YAML block that this is a value in. */
  blockColumn?: number;
}

/** An item of a list or an entry of a map, with its dash or key and without its comma. */
export interface Member extends Span {
  key: string | null;
  /** Stands for any number of members. */
  isSpread: boolean;
  /** It lies elsewhere when the member is the name of a constant. */
  value: Node;
}

export interface Call extends Span {
  kind: 'call';
  factory: Origin;
  /** What lies between the parentheses. */
  inner: Span;
  options: Collection | null;
}

export type Node =
  | Collection
  | Call
  | (Span & { kind: 'scalar'; value: string | number | boolean | null })
  /** `presets.full`, or `presets.full.lines`. */
  | (Span & { kind: 'preset'; name: string; isLines: boolean })
  /** Anything whose meaning cannot be read off the text. */
  | (Span & { kind: 'code' });

export interface Source {
  text: string;
  format: Format;
  root: Collection;
}

/** An edit that cannot be made safely. The message says why, for the user. */
export class Refusal extends Error {}

export function isCollection(node: Node): node is Collection {
  return node.kind === 'list' || node.kind === 'map';
}

/** Of several entries with one key, the last counts. */
export function memberNamed(map: Collection, key: string): Member | undefined {
  return map.members.findLast((member) => member.key === key);
}

/** The plain data in a node, or `undefined` if any of it is code. */
export function plainValue(node: Node): Value | undefined {
  if (node.kind === 'scalar') return node.value;
  if (!isCollection(node)) return undefined;
  const entries: [string, Value][] = [];
  for (const member of node.members) {
    const value = member.isSpread ? undefined : plainValue(member.value);
    if (value === undefined) return undefined;
    entries.push([member.key ?? '', value]);
  }
  return node.kind === 'map' ? Object.fromEntries(entries) : entries.map(([, value]) => value);
}
