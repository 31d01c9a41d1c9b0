/** Changes to a list or map between brackets, in the layout that it has. */
import { commentsBetween, surroundings } from './comments';
import { lift, type Piece, reindentCode } from './piece';
import {
  at,
  columnAt,
  endsLine,
  indentAt,
  indentStep,
  lineEnd,
  lineStart,
  nextLine,
  reindent,
  type Splice,
  skipSpaces,
  splice,
  startsLine,
  textOf,
} from './text';
import { type Collection, Refusal, type Source } from './tree';

/** Whether each member begins a line. */
export function isStacked({ text }: Source, { members }: Collection): boolean {
  return members.length > 0 && members.every(({ start }) => startsLine(text, start));
}

function inlineOf({ inline }: Piece): string {
  if (inline === null)
    throw new Refusal('It holds a YAML anchor or alias, which cannot go between brackets.');
  return inline;
}

/** A piece with its comments, for a place at which `indent` has been written. */
function withComments(piece: Piece, indent: string, comma: string): string {
  const lead = [...piece.lead, ...piece.displaced].map(
    (comment) => `${reindent(comment, '', indent)}\n${indent}`,
  );
  const trail = piece.trail ? ` ${piece.trail}` : '';
  return lead.join('') + reindentCode(inlineOf(piece), '', indent) + comma + trail;
}

/** In YAML, all that is between the brackets must lie deeper than the block that they are in. */
function marginOf({ text, format }: Source, { start, blockColumn }: Collection): string {
  if (format !== 'yaml') return indentAt(text, start);
  return blockColumn === undefined ? columnAt(text, start) : ' '.repeat(blockColumn + 2);
}

function stackPieces(source: Source, collection: Collection, pieces: Piece[]): string {
  const margin = marginOf(source, collection);
  const indent = margin + indentStep(source.text);
  const lastComma = source.format === 'code' ? ',' : '';
  const lines = pieces.map(
    (piece, index) =>
      `\n${indent}${withComments(piece, indent, index < pieces.length - 1 ? ',' : lastComma)}`,
  );
  return splice(source.text, { ...collection.inner, put: `${lines.join('')}\n${margin}` });
}

function piecesOf(source: Source, collection: Collection): Piece[] {
  return collection.members.map((_, index) => lift(source, collection, index));
}

/** Gives each member a line of its own, unless comments stand between them. */
export function stack(source: Source, collection: Collection): string {
  if (commentsBetween(source, collection).length > 0) return source.text;
  return stackPieces(source, collection, piecesOf(source, collection));
}

function insertOnOwnLine(source: Source, collection: Collection, index: number, piece: Piece): string {
  const { text } = source;
  const { members, inner } = collection;
  const neighbour = members[index] ?? members.at(-1);
  const isAligned = neighbour && startsLine(text, neighbour.start);
  const indent = isAligned
    ? indentAt(text, neighbour.start)
    : marginOf(source, collection) + indentStep(text);
  if (neighbour && index < members.length) {
    const start = surroundings(source, collection, index).lead[0]?.start ?? neighbour.start;
    const put = `${withComments(piece, indent, ',')}\n${indent}`;
    const opened = { start: skipSpaces(text, start, -1), end: start, put: `\n${indent}${put}` };
    return splice(text, startsLine(text, start) ? at(start, put) : opened);
  }
  const comma = neighbour && surroundings(source, collection, members.length - 1).comma;
  const line = `\n${indent}${withComments(piece, indent, comma ? ',' : '')}`;
  const end = Math.min(lineEnd(text, comma?.end ?? neighbour?.end ?? inner.start), inner.end);
  // The rest of that line may open a comment that goes on below.
  const place = /\/\*(?!.*\*\/)/.test(text.slice(neighbour?.end ?? inner.start, end)) ? inner.end : end;
  const closing = place === inner.end ? `\n${marginOf(source, collection)}` : '';
  return splice(text, ...(neighbour && !comma ? [at(neighbour.end, ',')] : []), at(place, line + closing));
}

/** With `prefersLines`, the first member of an empty collection gets a line of its own. */
export function insertBetweenBrackets(
  source: Source,
  collection: Collection,
  index: number,
  piece: Piece,
  prefersLines: boolean,
): string {
  const { text } = source;
  const { members, inner, kind } = collection;
  const isEmpty = members.length === 0;
  const hasComments = commentsBetween(source, collection).length > 0;
  const needsLine = piece.trail !== null || piece.lead.length + piece.displaced.length > 0;
  if (isStacked(source, collection) || (hasComments && (needsLine || isEmpty))) {
    return insertOnOwnLine(source, collection, index, piece);
  }
  if (needsLine || (isEmpty && prefersLines)) {
    return stackPieces(source, collection, piecesOf(source, collection).toSpliced(index, 0, piece));
  }
  const next = members[index];
  const last = members.at(-1);
  const margin =
    source.format === 'yaml' ? marginOf(source, collection) : indentAt(text, (next ?? last ?? inner).start);
  const code = reindentCode(inlineOf(piece), '', margin);
  if (next) return splice(text, at(next.start, `${code}, `));
  return splice(
    text,
    last ? at(last.end, `, ${code}`) : { ...inner, put: kind === 'map' ? ` ${code} ` : code },
  );
}

export function removeBetweenBrackets(
  source: Source,
  collection: Collection,
  index: number,
  takesComments: boolean,
): string {
  const { text } = source;
  const { members, inner } = collection;
  const member = members[index];
  if (!member) return text;
  const { lead, comma, trail } = surroundings(source, collection, index);
  const start = (takesComments ? lead[0]?.start : undefined) ?? member.start;
  const isCommaNext = comma && text.slice(member.end, comma.start).trim() === '';
  const end = (takesComments ? trail?.end : undefined) ?? (isCommaNext ? comma.end : member.end);
  // A last member without a comma leaves the one before it without one too.
  const spare = comma ?? (index > 0 ? surroundings(source, collection, index - 1).comma : undefined);
  const cuts: Splice[] = spare && (spare.start >= end || spare.end <= start) ? [spare] : [];

  const remains =
    textOf(text, { start: inner.start, end: start }) + textOf(text, { start: end, end: inner.end });
  if (members.length === 1 && remains.trim() === '') return splice(text, inner);
  const [isFirst, isLast] = [startsLine(text, start), endsLine(text, end)];
  if (isFirst && isLast) cuts.push({ start: lineStart(text, start), end: nextLine(text, end) });
  else if (isFirst || (comma && !isLast)) cuts.push({ start, end: skipSpaces(text, end) });
  else cuts.push({ start: skipSpaces(text, start, -1), end });
  return splice(text, ...cuts);
}
