/** Changes to a YAML list or map that is laid out by indentation. */
import { surroundings } from './comments';
import type { Piece } from './piece';
import {
  at,
  columnAt,
  lineEnd,
  lineStart,
  nextLine,
  reindent,
  type Splice,
  skipSpaces,
  splice,
  startsLine,
} from './text';
import type { Collection, Source, Span } from './tree';

function linesOf({ lead, block, trail }: Piece, indent: string): string {
  return reindent([...lead, trail ? `${block} ${trail}` : block].join('\n'), '', indent);
}

/** Replaces what follows a dash. A comment there would seem to be about the whole item, so it goes below. */
function afterDash(text: string, span: Span, put: string): Splice {
  if (!put.startsWith('#')) return { ...span, put };
  return {
    start: skipSpaces(text, span.start, -1),
    end: span.end,
    put: `\n${columnAt(text, span.start)}${put}`,
  };
}

export function insertInBlock(source: Source, collection: Collection, index: number, piece: Piece): string {
  const { text } = source;
  const { members } = collection;
  const neighbour = members[index] ?? members.at(-1);
  if (!neighbour) return `${text.trimEnd()}\n${linesOf(piece, '')}\n`;
  const indent = columnAt(text, neighbour.start);
  if (index >= members.length)
    return splice(text, at(lineEnd(text, neighbour.end), `\n${indent}${linesOf(piece, indent)}`));
  const start = surroundings(source, collection, index).lead[0]?.start ?? neighbour.start;
  const lines = linesOf(piece, indent);
  if (startsLine(text, start)) return splice(text, at(lineStart(text, start), `${indent}${lines}\n`));
  return splice(text, afterDash(text, { start, end: start }, `${lines}\n${indent}`));
}

/** Turns the `[]` or `{}` that is a value in a block into a block with this member. */
export function openBlock({ text }: Source, empty: Collection, piece: Piece): string {
  const start = skipSpaces(text, empty.start, -1);
  const isAfterDash = text[start - 1] === '-';
  const indent = isAfterDash ? columnAt(text, empty.start) : ' '.repeat((empty.blockColumn ?? 0) + 2);
  const put = linesOf(piece, indent);
  if (isAfterDash) return splice(text, afterDash(text, empty, put));
  return splice(
    text,
    startsLine(text, start) ? { ...empty, put } : { start, end: empty.end, put: `\n${indent}${put}` },
  );
}

export function removeFromBlock(
  source: Source,
  collection: Collection,
  index: number,
  takesComments: boolean,
): string {
  const { text } = source;
  const { members, inner, kind } = collection;
  const member = members[index];
  if (!member) return text;
  const { lead, trail } = surroundings(source, collection, index);
  const start = (takesComments ? lead[0]?.start : undefined) ?? member.start;
  const end = (takesComments ? trail?.end : undefined) ?? member.end;

  if (members.length === 1) {
    const empty = kind === 'list' ? '[]' : '{}';
    if (inner.start > 0 && text.slice(inner.start, start).trim() === '') {
      return splice(text, { start: inner.start, end, put: ` ${empty}` });
    }
    // A list may stand in its key's column, but brackets may not.
    const isTooShallow = columnAt(text, start).length <= (collection.blockColumn ?? -1);
    return splice(text, { start, end, put: isTooShallow ? `  ${empty}` : empty });
  }
  if (trail && !takesComments) return splice(text, { start, end: trail.start });
  if (startsLine(text, start))
    return splice(text, { start: lineStart(text, start), end: nextLine(text, end) });
  // It shares its line with the dash above it, and what follows takes its place there.
  const next = text.length - text.slice(end).trimStart().length;
  return splice(text, afterDash(text, { start, end: next + 1 }, text.charAt(next)));
}
