/** A number under a million that tells one text from another, so that the text need not be kept. */
export function hashOf(text: string): number {
  let hash = 0;
  for (let index = 0; index < text.length; index++) hash = (hash * 31 + text.charCodeAt(index)) % 999_983;
  return hash;
}
