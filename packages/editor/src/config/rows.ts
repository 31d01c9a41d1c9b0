/** Adding, moving and removing segments and rows. Each step parses what it gives, so no place is ever stale. */

import type { Value } from '@statusline-kit/config/manage';
import { entriesOf, linesOf, listOf, rowsOf, type Seat, segmentAt } from './entries';
import { importFactory } from './imports';
import { isStacked } from './syntax/brackets';
import { commentsWithin } from './syntax/comments';
import { insertMember, removeMember } from './syntax/members';
import { lift, type Piece, pieceOf, reindentCode } from './syntax/piece';
import { print } from './syntax/print';
import { parseSource } from './syntax/source';
import { columnAt, indentAt, reindent, splice, textOf } from './syntax/text';
import { type Origin, Refusal, type Source } from './syntax/tree';

/** A segment's row, and its position there. */
export interface Place {
  row: number;
  index: number;
}

/** Where a segment goes. A new row goes above the one numbered `row`. */
export interface Destination extends Place {
  isNewRow?: boolean;
}

export function withText({ format }: Source, text: string): Source {
  return parseSource(text, format);
}

export function rowAt(source: Source, row: number): Seat {
  const seat = rowsOf(source)[row];
  if (!seat) throw new Refusal(`There is no row ${row + 1}.`);
  return seat;
}

export function entryAt(source: Source, { row, index }: Place): Seat {
  const seat = entriesOf(rowAt(source, row))[index];
  if (!seat) throw new Refusal('There is no segment there.');
  return seat;
}

function insertRow(source: Source, row: number, piece: Piece): Source {
  const lines = linesOf(source);
  return withText(
    source,
    insertMember(source, lines, rowsOf(source)[row]?.index ?? lines.members.length, piece, true),
  );
}

/** Puts a list around a row that is a lone segment. */
function asList(source: Source, row: number): Source {
  const seat = rowAt(source, row);
  const { text } = source;
  const { member, list } = seat;
  if (listOf(seat)) return source;
  if (member.isSpread) throw new Refusal('Code makes these rows, so only the file can change them.');
  const written = textOf(text, member);
  const column = columnAt(text, member.start);
  const put = list.isBlock ? `- ${reindent(written, column, `${column}  `)}` : `[${written}]`;
  return withText(source, splice(text, { ...member, put }));
}

function insertEntry(given: Source, { row, index, isNewRow }: Destination, piece: Piece): Source {
  const source = isNewRow ? insertRow(given, row, pieceOf('[]')) : asList(given, row);
  const seat = rowAt(source, row);
  const entries = entriesOf(seat);
  const neighbour = entries[index] ?? entries.at(-1);
  const list = neighbour?.list ?? listOf(seat) ?? seat.list;
  const position = neighbour ? neighbour.index + (index < entries.length ? 0 : 1) : list.members.length;
  const others = rowsOf(source)
    .flatMap((each) => listOf(each) ?? [])
    .filter(({ members }) => members.length > 0);
  const prefersLines =
    others.length > 0 && others.every((other) => other.isBlock || isStacked(source, other));
  return withText(source, insertMember(source, list, position, piece, prefersLines));
}

export function addEntry(
  source: Source,
  factory: Origin,
  to: Destination,
  options: Record<string, Value> = {},
): Source {
  const hasOptions = Object.keys(options).length > 0;
  if (source.format !== 'code') {
    return insertEntry(
      source,
      to,
      pieceOf(print(source, hasOptions ? { use: factory.name, ...options } : factory.name)),
    );
  }
  const { text, name } = importFactory(source, factory);
  return insertEntry(
    withText(source, text),
    to,
    pieceOf(`${name}(${hasOptions ? print(source, options) : ''})`),
  );
}

export function removeRow(source: Source, row: number): Source {
  const { list, index } = rowAt(source, row);
  return withText(source, removeMember(source, list, index));
}

/** A row that still holds a comment stays. */
function dropIfEmpty(source: Source, row: number): Source {
  const seat = rowAt(source, row);
  const isEmpty = listOf(seat)?.members.length === 0 && commentsWithin(source, seat.member).length === 0;
  return isEmpty ? removeRow(source, row) : source;
}

export function removeEntry(given: Source, place: Place): Source {
  const source = asList(given, place.row);
  const { list, index } = entryAt(source, place);
  return dropIfEmpty(withText(source, removeMember(source, list, index)), place.row);
}

export function copyEntry(given: Source, place: Place): Source {
  const source = asList(given, place.row);
  const seat = entryAt(source, place);
  if (!segmentAt(source, seat)) throw new Refusal('Only a plainly written segment can be copied.');
  const { text, format } = source;
  const { value } = seat.member;
  // A second mention of a constant would lock both.
  const piece =
    format === 'code'
      ? pieceOf(reindentCode(textOf(text, value), indentAt(text, value.start), ''))
      : { ...lift(source, seat.list, seat.index), lead: [], trail: null };
  return insertEntry(source, { ...place, index: place.index + 1 }, piece);
}

/** `to` counts as if the segment had left its row, and that row were still there. */
export function moveEntry(given: Source, from: Place, to: Destination): Source {
  if (!to.isNewRow && to.row === from.row && to.index === from.index) return given;
  const source = asList(given, from.row);
  const { list, index } = entryAt(source, from);
  const without = withText(source, removeMember(source, list, index, true));
  const moved = insertEntry(without, to, lift(source, list, index));
  return dropIfEmpty(moved, from.row + (to.isNewRow && to.row <= from.row ? 1 : 0));
}

export function moveRow(source: Source, from: number, to: number): Source {
  if (from === to) return source;
  const { list, index } = rowAt(source, from);
  return insertRow(withText(source, removeMember(source, list, index, true)), to, lift(source, list, index));
}
