import { sep } from 'node:path';
import { cleanText, type Env, homeDir } from '@statusline-kit/core/internal';

/** A path as a person would write it. For reading, not for pasting into a shell. */
export function shortPath(path: string, env: Env): string {
  const home = homeDir(env);
  return path.startsWith(home + sep) ? `~${path.slice(home.length)}` : path;
}

/** Settings, packages and error messages are other people's text, and must not drive the terminal. */
export function printable(text: string): string {
  return text.split(/\r?\n/).map(cleanText).join('\n');
}

export function counted(count: number, noun: string): string {
  return `${count.toLocaleString('en')} ${noun}${count === 1 ? '' : 's'}`;
}

export function say(lines: readonly string[]): void {
  console.log(printable(lines.join('\n')));
}

/** Indented rows of a name and a text, with the texts lined up. */
export function table(rows: readonly (readonly [string, string])[]): string[] {
  const width = Math.max(...rows.map(([name]) => name.length));
  return rows.map(([name, text]) => `  ${name.padEnd(width)}  ${text}`);
}
