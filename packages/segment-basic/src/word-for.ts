/** The word for one of the host's values. A value that is new to us is shown as it is. */
export function wordFor(value: string, words: Readonly<Record<string, string>>): string {
  return (Object.hasOwn(words, value) && words[value]) || value;
}
