/** The rows and segments of a config, as places in its text. */
import { builtIns } from '@statusline-kit/config';
import { looseName } from '@statusline-kit/config/manage';
import {
  type Collection,
  type Member,
  memberNamed,
  type Node,
  type Origin,
  Refusal,
  type Source,
} from './syntax/tree';

/** A member, and the list that holds it. */
export interface Seat {
  list: Collection;
  index: number;
  member: Member;
}

export const ROWS_ARE_CODE = 'Code makes the rows, so only the file can change them.';

function seatsOf(list: Collection): Seat[] {
  return list.members.map((member, index) => ({ list, index, member }));
}

/** `null` and `false` hold a place for nothing. */
function isSomething({ member: { value } }: Seat): boolean {
  return value.kind !== 'scalar' || Boolean(value.value);
}

/** Whether a spread after this entry of the config may replace it. A preset holds only rows. */
export function mayBeReplaced({ root }: Source, member: Member): boolean {
  return root.members
    .slice(root.members.indexOf(member) + 1)
    .some(({ isSpread, value }) => isSpread && (value.kind !== 'preset' || member.key === 'lines'));
}

export function linesOf(source: Source): Collection {
  const member = memberNamed(source.root, 'lines');
  if (member?.value.kind !== 'list' || mayBeReplaced(source, member)) throw new Refusal(ROWS_ARE_CODE);
  return member.value;
}

export function rowsOf(source: Source): Seat[] {
  return seatsOf(linesOf(source)).filter(isSomething);
}

/** The row's own list. A row may also be one segment without a list around it. */
export function listOf({ member }: Seat): Collection | null {
  return !member.isSpread && member.value.kind === 'list' ? member.value : null;
}

export function entriesOf(row: Seat): Seat[] {
  const list = listOf(row);
  return list ? seatsOf(list).filter(isSomething).flatMap(entriesOf) : [row];
}

function originOfUse(use: Node | undefined): Origin | null {
  if (use?.kind !== 'scalar' || typeof use.value !== 'string') return null;
  const name = use.value.trim();
  const builtIn = [...builtIns.keys()].find((each) => looseName(each) === looseName(name));
  return builtIn === undefined ? { kind: 'package', name } : { kind: 'built-in', name: builtIn };
}

/** The factory and options of a segment that is plainly written, or else `null`. */
export function segmentAt(
  { format }: Source,
  { member }: Seat,
): { factory: Origin; options: Collection | null } | null {
  const { value } = member;
  const map = value.kind === 'map' ? value : null;
  const options = value.kind === 'call' ? value.options : map;
  if (member.isSpread || options?.members.some(({ isSpread }) => isSpread)) return null;
  if (format === 'code') return value.kind === 'call' ? value : null;
  const factory = originOfUse(map ? memberNamed(map, 'use')?.value : value);
  return factory && { factory, options };
}
