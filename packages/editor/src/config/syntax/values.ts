import type { Value } from '@statusline-kit/config/manage';
import { commentsBetween } from './comments';
import { insertMember, removeMember } from './members';
import { pieceOf } from './piece';
import { print, printBlockEntry, printEntry } from './print';
import { columnAt, reindent, splice } from './text';
import {
  type Collection,
  isCollection,
  type Member,
  memberNamed,
  plainValue,
  Refusal,
  type Source,
} from './tree';

/** Keys and list positions, from the outside in. */
export type Path = readonly (string | number)[];

export const SET_BY_CODE = 'Code sets this, so only the file can change it.';

function nest([step, ...rest]: Path, value: Value): Value {
  if (step === undefined) return value;
  return typeof step === 'number' ? [nest(rest, value)] : { [step]: nest(rest, value) };
}

function replaceValue(source: Source, collection: Collection, member: Member, value: Value): string {
  const { text } = source;
  const old = member.value;
  const isInline = old.start < old.end && !(isCollection(old) && old.isBlock);
  if (isInline) return splice(text, { ...old, put: print(source, value) });
  if (member.key === null) return splice(text, { ...member, put: `- ${print(source, value)}` });
  const entry = (collection.isBlock ? printBlockEntry : printEntry)(source, member.key, value);
  return splice(text, { ...member, put: reindent(entry, '', columnAt(text, member.start)) });
}

/** Whether taking away what `path` names would leave nothing in the collection, not even a comment. */
export function wouldEmpty(source: Source, collection: Collection, [step, ...rest]: Path): boolean {
  const [only, ...others] = collection.members;
  if (!only || others.length > 0 || (only.key ?? 0) !== step) return false;
  if (commentsBetween(source, collection).length > 0) return false;
  return (
    rest.length === 0 ||
    (isCollection(only.value) && only.value.kind === 'map' && wouldEmpty(source, only.value, rest))
  );
}

/**
 * Sets what `path` names, or removes it and the maps that this leaves empty. A new entry of `collection` itself
 * goes at `newIndex`.
 */
export function setIn(
  source: Source,
  collection: Collection,
  [step, ...rest]: Path,
  value: Value | undefined,
  newIndex = collection.members.length,
): string {
  const member = typeof step === 'string' ? memberNamed(collection, step) : collection.members[step ?? -1];
  if (!member) {
    if (value === undefined) return source.text;
    const nested = nest(rest, value);
    const piece =
      typeof step === 'string'
        ? pieceOf(printEntry(source, step, nested), printBlockEntry(source, step, nested))
        : pieceOf(print(source, nested));
    return insertMember(source, collection, newIndex, piece, collection === source.root);
  }

  const old = member.value;
  const index = collection.members.indexOf(member);
  if (rest.length > 0 && isCollection(old)) {
    if (old.members.some(({ isSpread }) => isSpread)) throw new Refusal(SET_BY_CODE);
    // An item keeps its place, since the next edit names it by that.
    const goesToo = value === undefined && member.key !== null && wouldEmpty(source, old, rest);
    return goesToo ? removeMember(source, collection, index) : setIn(source, old, rest, value);
  }
  if (plainValue(old) === undefined) throw new Refusal(SET_BY_CODE);
  if (value !== undefined) return replaceValue(source, collection, member, nest(rest, value));
  return rest.length > 0 ? source.text : removeMember(source, collection, index);
}
