import { insertInBlock, openBlock, removeFromBlock } from './blocks';
import { insertBetweenBrackets, removeBetweenBrackets } from './brackets';
import type { Piece } from './piece';
import { textOf } from './text';
import type { Collection, Source } from './tree';

/** With `prefersLines`, the first member of an empty collection gets a line of its own. */
export function insertMember(
  source: Source,
  collection: Collection,
  index: number,
  piece: Piece,
  prefersLines = false,
): string {
  if (collection.isBlock) return insertInBlock(source, collection, index, piece);
  const mayBeBlock =
    collection.blockColumn !== undefined && textOf(source.text, collection.inner).trim() === '';
  const isMoreThanALine = piece.block.includes('\n') || piece.lead.length > 0 || piece.trail !== null;
  return mayBeBlock && (prefersLines || isMoreThanALine)
    ? openBlock(source, collection, piece)
    : insertBetweenBrackets(source, collection, index, piece, prefersLines);
}

/** The comments above and after the member stay, unless it takes them along. */
export function removeMember(
  source: Source,
  collection: Collection,
  index: number,
  takesComments = false,
): string {
  return (collection.isBlock ? removeFromBlock : removeBetweenBrackets)(
    source,
    collection,
    index,
    takesComments,
  );
}
