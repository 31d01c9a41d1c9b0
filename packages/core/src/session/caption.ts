/** More than any form shows. It bounds how much of the transcript's text is kept in memory. */
const MAX_CHARACTERS = 80;

/** The start of a text's first line, or `null` when it is not text or is blank. */
export function captionOf(value: unknown): string | null {
  if (typeof value !== 'string') return null;
  const [line = ''] = value
    .trimStart()
    .slice(0, 2 * MAX_CHARACTERS)
    .split('\n', 1);
  return [...line].slice(0, MAX_CHARACTERS).join('').trimEnd() || null;
}
