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

/** Lower is better, and -1 is no match. `about` is from the most telling to the least. */
function rankOf(query: string, name: string, about: readonly string[]): number {
  const [wanted, own] = [squashed(query), squashed(name)];
  const words = query.toLowerCase().split(/\s+/);
  const mentions = about.map((_, index) => [name, ...about.slice(0, index + 1)].join(' ').toLowerCase());
  return [
    own === wanted,
    own.startsWith(wanted),
    own.includes(wanted),
    ...mentions.map((text) => words.every((word) => text.includes(word))),
    isSubsequence(wanted, own),
  ].indexOf(true);
}

/** The items that match, the best first. */
export function search<Item>(
  items: readonly Item[],
  query: string,
  wordsOf: (item: Item) => [name: string, ...about: string[]],
): Item[] {
  return items
    .map((item) => {
      const [name, ...about] = wordsOf(item);
      return { item, rank: rankOf(query, name, about) };
    })
    .filter(({ rank }) => rank !== -1)
    .sort((a, b) => a.rank - b.rank)
    .map(({ item }) => item);
}

/** People look for "branch", and it is a field of `git`. */
export function wordsOfOffer({
  definition: { name, description = '', fields = {} },
  factory,
}: Offer): [string, ...string[]] {
  const details = Object.entries(fields).map(
    ([key, field]) => `${key} ${typeof field === 'string' ? field : field.description}`,
  );
  return [name, `${description} ${factory.name}`, details.join(' ')];
}
