import { styleText } from 'node:util';

const COLUMNS_WHEN_PIPED = 100;

export function terminalColumns(): number {
  return process.stdout.columns || Math.max(0, Math.floor(Number(process.env.COLUMNS))) || COLUMNS_WHEN_PIPED;
}

/** The environment to draw in for this process's stdout. Claude Code reads colour from a pipe, but a file should get none. */
export function outputEnv(): NodeJS.ProcessEnv {
  const { env, stdout } = process;
  return stdout.isTTY || (env.FORCE_COLOR && env.FORCE_COLOR !== '0') ? env : { ...env, NO_COLOR: '1' };
}

export function emphasize(style: 'bold' | 'dim', text: string): string {
  return outputEnv().NO_COLOR ? text : styleText(style, text);
}

/** Rows with the indent that Claude Code gives them. */
export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

/** Resolves once the lines have left the process. */
export function print(lines: readonly string[]): Promise<void> {
  return new Promise((resolve) => process.stdout.write(`${lines.join('\n')}\n`, () => resolve()));
}

/** Makes Ctrl+C and a closed pipe ordinary exits, so that scratch folders are removed. */
export function exitCleanlyWhenStopped(): void {
  process.once('SIGINT', () => process.exit(130));
  process.once('SIGHUP', () => process.exit(129));
  process.once('SIGTERM', () => process.exit(143));
  process.stdout.once('error', () => process.exit());
}
