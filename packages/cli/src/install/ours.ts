/** Tells statusline-kit's commands from the user's own, which may well mention it. */
import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, isAbsolute, join } from 'node:path';
import { isFields } from '@statusline-kit/core';
import { type Env, homeDir, openFiles } from '@statusline-kit/core/internal';
import { binOf } from './app';
import { isEntry } from './entries';
import { findOnPath } from './path';
import { commandsOf, withoutFunction } from './shell';

/** Words that only start the program named after them. */
const STARTER = /^(\.|exec|env|nice|timeout|\d+s?|(ba|da|z)?sh|node(\.exe)?|npx|bunx|pnpm|dlx|then|else)$/;

/** What `install` saves. Settings that are synced from another machine name an entry that is not here. */
const SAVED =
  /^((?:\.|sh|node) )?(['"]).*\/statusline\/statusline(-kit\d*)?\.(sh|cjs|cmd)\2(?: --host \w+)?(?: --serve)?$/;

/** Whether a file is the bin of some copy of statusline-kit, a link to it, or npm's Windows shim for it. */
export function isBin(file: string): boolean {
  if (!existsSync(file)) return false;
  const files = openFiles();
  if (file.endsWith('.cmd')) return /[\\/]statusline-kit[\\/]dist[\\/]/.test(files.read(file) ?? '');
  const real = realpathSync(file);
  const root = dirname(dirname(real));
  const manifest = files.json(join(root, 'package.json'));
  return real === binOf(root) && isFields(manifest) && manifest.name === 'statusline-kit';
}

/** Whether the program that these words start is ours. Its arguments do not count. */
function startsOurs(words: readonly string[], env: Env): boolean {
  const program = words.find((word) => !/^(-|\w+=)/.test(word) && !STARTER.test(basename(word)));
  if (program === undefined) return false;
  if (/^statusline-kit(@|$)/.test(program)) return true;
  const file = program === 'statusline' ? findOnPath(program, env) : program;
  return file !== null && isAbsolute(file) && (isEntry(file) || isBin(file));
}

/** Whether a saved command is statusline-kit and nothing else: as `install` saves it, or as typed by hand. */
export function isOurCommand(command: string | null, env: Env): boolean {
  const [words, ...others] = commandsOf(command ?? '', homeDir(env));
  if (words === undefined || others.length > 0) return false;
  const plain = withoutFunction(command ?? '');
  // Nobody else wraps a command in that function, so it is ours whatever has become of its file.
  const isSaved =
    SAVED.test(plain) &&
    (plain !== command ||
      !words.some((word) => isAbsolute(word) && !STARTER.test(basename(word)) && existsSync(word)));
  return isSaved || startsOurs(words, env);
}

/** Whether a command runs statusline-kit: itself, beside other programs, or from a script that it names. */
export function runsOurCommand(command: string, env: Env): boolean {
  const files = openFiles();
  const parse = (line: string): string[][] => commandsOf(line, homeDir(env));
  const scriptLines = parse(command)
    .flat()
    .filter((word) => isAbsolute(word) && (files.stat(word)?.size ?? 0) < 64 * 1024)
    .flatMap((script) => files.read(script)?.split('\n') ?? [])
    .filter((line) => !/^\s*(#|\/\/)/.test(line));
  // Any program may start a file that it is given, and keeping a line that runs us would never end.
  const namesOurFile = (word: string): boolean => isAbsolute(word) && (isEntry(word) || isBin(word));
  return [command, ...scriptLines]
    .flatMap(parse)
    .some((words) => startsOurs(words, env) || words.some(namesOurFile));
}
