/** Replaces a stretch of a settings file's text, and leaves every other character as the user wrote it. */
export function splice(text: string, start: number, end: number, insert = ''): string {
  return text.slice(0, start) + insert + text.slice(end);
}
