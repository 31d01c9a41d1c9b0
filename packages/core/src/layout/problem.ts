/** Something that is wrong, for the user to read. */
export interface Problem {
  cause: string;
  /** What to type to mend it. */
  command?: string;
  /** How many other problems the command would list. */
  others?: number;
}

/** What follows the cause. */
export function adviceOf({ cause, command, others }: Problem): string {
  if (command === undefined) return '';
  if (others) return ` (+${others} more: run ${command})`;
  return cause.endsWith('.') ? ` Run: ${command}` : `: run ${command}`;
}

export function describeProblem(problem: Problem): string {
  return problem.cause + adviceOf(problem);
}
