import { startsLine, textOf } from './text';
import { type Collection, isCollection, type Member, type Source, type Span } from './tree';

const SLASH_TOKENS = /\/\/[^\r\n]*|\/\*[\s\S]*?\*\/|,/g;
const HASH_TOKENS = /#[^\r\n]*|,/g;

function tokensIn({ text, format }: Source, gap: Span): Span[] {
  return [...textOf(text, gap).matchAll(format === 'yaml' ? HASH_TOKENS : SLASH_TOKENS)].map((token) => ({
    start: gap.start + token.index,
    end: gap.start + token.index + token[0].length,
  }));
}

/** The comments and commas between a member and the one before it. One past the last gives those at the end. */
function tokensBefore(source: Source, { members, inner }: Collection, index: number): Span[] {
  return tokensIn(source, {
    start: members[index - 1]?.end ?? inner.start,
    end: members[index]?.start ?? inner.end,
  });
}

export interface Surroundings {
  /** The comments on the lines just above. */
  lead: Span[];
  comma: Span | undefined;
  /** The comment that ends the line, if the member has the line to itself. */
  trail: Span | undefined;
}

export function surroundings(source: Source, collection: Collection, index: number): Surroundings {
  const { text } = source;
  const { start, end } = collection.members[index] ?? collection;
  const isComma = (token: Span): boolean => text[token.start] === ',';
  const lead: Span[] = [];
  for (const token of tokensBefore(source, collection, index).reverse()) {
    const isJustAbove = /^[ \t\r]*\n?[ \t]*$/.test(text.slice(token.end, lead[0]?.start ?? start));
    if (isComma(token) || !isJustAbove || !startsLine(text, token.start)) break;
    lead.unshift(token);
  }
  const after = tokensBefore(source, collection, index + 1);
  const comment = after.find((token) => !isComma(token));
  const isTrail =
    comment &&
    (collection.isBlock || startsLine(text, start)) &&
    !text.slice(end, comment.start).includes('\n') &&
    /^[ \t]*(\r?\n|$)/.test(text.slice(comment.end));
  return { lead, comma: after.find(isComma), trail: isTrail ? comment : undefined };
}

/** The comments between a collection's own members. */
export function commentsBetween(source: Source, collection: Collection): Span[] {
  return [...collection.members.keys(), collection.members.length]
    .flatMap((index) => tokensBefore(source, collection, index))
    .filter(({ start }) => source.text[start] !== ',');
}

/** The comments at any depth of a member, from its dash or key to the end of its value. */
export function commentsWithin(source: Source, { start, end, value }: Member): Span[] {
  const isBlock = isCollection(value) && value.isBlock;
  const early = source.format === 'yaml' && !isBlock ? tokensIn(source, { start, end: value.start }) : [];
  const inner = isCollection(value)
    ? [
        ...commentsBetween(source, value),
        ...value.members.flatMap((member) => commentsWithin(source, member)),
      ]
    : [];
  // A block's last line, and so the comment there, goes on past its end.
  return [...early, ...inner]
    .filter((token) => source.text[token.start] !== ',' && !(isBlock && token.start >= end))
    .sort((a, b) => a.start - b.start);
}
