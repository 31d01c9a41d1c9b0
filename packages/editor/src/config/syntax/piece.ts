import { commentsWithin, surroundings } from './comments';
import { print } from './print';
import { columnAt, indentAt, reindent, textOf } from './text';
import { type Collection, plainValue, Refusal, type Source, type Span } from './tree';

/** A member on its way into a collection. Its lines are indented as if it began at the margin. */
export interface Piece {
  /** As it stands between brackets. `null` for YAML that has no such form. */
  inline: string | null;
  /** As it stands in a YAML block, with its dash or key. */
  block: string;
  lead: string[];
  trail: string | null;
  /** Comments inside `block` that `inline` has no room for. */
  displaced: string[];
}

export function pieceOf(inline: string, block = `- ${reindent(inline, '', '  ')}`): Piece {
  return { inline, block, lead: [], trail: null, displaced: [] };
}

/** Indenting the lines of a template literal would change its text. */
export function reindentCode(code: string, from: string, to: string): string {
  return code.includes('`') ? code : reindent(code, from, to);
}

/** A member as it is written, with its comments. */
export function lift(source: Source, collection: Collection, index: number): Piece {
  const { text } = source;
  const member = collection.members[index];
  if (!member) throw new Refusal('There is nothing there.');
  const around = surroundings(source, collection, index);
  const comment = (span: Span): string => reindent(textOf(text, span), indentAt(text, span.start), '');
  const comments = { lead: around.lead.map(comment), trail: around.trail ? comment(around.trail) : null };
  const written = textOf(text, member);
  if (!collection.isBlock)
    return { ...pieceOf(reindentCode(written, indentAt(text, member.start), '')), ...comments };

  const value = plainValue(member.value);
  return {
    ...comments,
    inline: value === undefined ? null : print(source, value),
    block: reindent(written, columnAt(text, member.start), ''),
    displaced: commentsWithin(source, member).map(comment),
  };
}
