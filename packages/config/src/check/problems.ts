import { basename } from 'node:path';
import { cleanText } from '@statusline-kit/core/terminal';

const MAX_PROBLEM_LENGTH = 400;

/** A problem can quote a repository that nobody has trusted, so it is cleaned too. */
function shorten(text: string): string {
  return cleanText(text.length > MAX_PROBLEM_LENGTH ? `${text.slice(0, MAX_PROBLEM_LENGTH - 3)}...` : text);
}

export function inFull(file: string, problem: string): string {
  return `${cleanText(file)}: ${shorten(problem)}`;
}

/** The one row that a frame spares for all of a config's problems. */
export function noticesOf(file: string, [first, ...others]: readonly string[]): string[] {
  if (first === undefined) return [];
  const more = others.length > 0 ? ` (+${others.length} more: run statusline doctor)` : '';
  return [`${cleanText(basename(file))}: ${shorten(first)}${more}`];
}
