import { basename } from 'node:path';
import { cleanText, describeProblem, type Problem } from '@statusline-kit/core/internal';

const MAX_CAUSE_LENGTH = 400;

/** A problem can quote a repository that nobody has trusted, so it is cleaned too. */
function inFile(file: string, { cause, command }: Problem): Problem {
  const short = cause.length > MAX_CAUSE_LENGTH ? `${cause.slice(0, MAX_CAUSE_LENGTH - 3)}...` : cause;
  return { cause: `${cleanText(file)}: ${cleanText(short)}`, command: command && cleanText(command) };
}

export function inFull(file: string, problem: Problem): string {
  return describeProblem(inFile(file, problem));
}

export function withoutRepeats(problems: readonly Problem[]): Problem[] {
  return [...new Map(problems.map((problem) => [problem.cause, problem])).values()];
}

/** The one row that a frame spares for all of a config's problems. */
export function noticesOf(file: string, [first, ...others]: readonly Problem[]): Problem[] {
  if (first === undefined) return [];
  const notice = inFile(basename(file), first);
  if (others.length === 0) return [notice];
  return [{ cause: describeProblem(notice), command: 'statusline doctor', others: others.length }];
}
