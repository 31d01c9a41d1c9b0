import type { Offer } from './config/catalog';

const squashed = (text: string): string => text.toLowerCase().replace(/[\s_-]/g, '');

function isSubsequence(letters: string, text: string): boolean {
  let from = 0;
  for (const letter of letters) {
    from = text.indexOf(letter, from) + 1;
    if (from === 0) return false;
  }
  return true;
}

/** What an item can be found by. */
export interface Terms {
  name: string;
  /** Other names for it. */
  keywords?: readonly string[];
  /** From the most telling to the least. */
  about?: readonly string[];
}

/** Lower is better, and -1 is no match. */
function rankOf(query: string, { name, keywords = [], about = [] }: Terms): number {
  const [wanted, own, others] = [squashed(query), squashed(name), keywords.map(squashed)];
  // "limits" is to find "limit".
  const words = query
    .toLowerCase()
    .split(/\s+/)
    .map((word) => word.replace(/(?<=\w{3})s$/, ''));
  const mentions = about.map((_, index) =>
    [name, ...keywords, ...about.slice(0, index + 1)].join(' ').toLowerCase(),
  );
  return [
    own === wanted,
    others.includes(wanted),
    own.startsWith(wanted),
    others.some((other) => other.startsWith(wanted)),
    own.includes(wanted),
    ...mentions.map((text) => words.every((word) => text.includes(word))),
    isSubsequence(wanted, own),
  ].indexOf(true);
}

/** The items that match, the best first. */
export function search<Item>(items: readonly Item[], query: string, termsOf: (item: Item) => Terms): Item[] {
  return items
    .map((item) => ({ item, rank: rankOf(query, termsOf(item)) }))
    .filter(({ rank }) => rank !== -1)
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}

/** People look for "branch", and it is a field of `git`. */
export function termsOfOffer({
  definition: { name, keywords, description = '', fields = {} },
  factory,
}: Offer): Terms {
  const details = Object.entries(fields).map(
    ([key, field]) => `${key} ${typeof field === 'string' ? field : field.description}`,
  );
  return { name, keywords, about: [`${description} ${factory.name}`, details.join(' ')] };
}
