import { confirm } from '@clack/prompts';
import { type Env, messageOf } from '@statusline-kit/core/internal';
import { printable, shortPath } from '../output/report';
import { invocation } from './invocation';
import { makeLink, placeForLink, removeLinks } from './link';

/**
 * Makes or removes the link as `--link` or `--no-link` says. With neither, a first install at a terminal asks.
 * Gives the lines to tell the user.
 */
export async function offerLink(wish: boolean | null, isFirst: boolean, env: Env): Promise<string[]> {
  if (wish === false) return removeLinks(env).map((file) => `Removed the link ${shortPath(file, env)}.`);
  if (invocation(env) === 'statusline') return [];
  const place = placeForLink(env);
  if ('obstacle' in place) return wish ? [`No link was made: ${place.obstacle}.`] : [];

  const shown = shortPath(place.file, env);
  const canAsk = isFirst && process.stdin.isTTY && process.stdout.isTTY;
  const message = printable(`Link ${shown}, so that you can type "statusline"?`);
  if (!wish && !(canAsk && (await confirm({ message })) === true)) return [];
  try {
    makeLink(place.file, env);
    return [`Linked ${shown}.`];
  } catch (error) {
    return [`No link was made: ${messageOf(error)}`];
  }
}

/** How to get the short name, for a user who lacks it. */
export function shortNameAdvice(env: Env): string[] {
  const command = invocation(env);
  if (command === 'statusline') return [];
  const start = 'The docs call this command "statusline". To type just that,';
  if ('file' in placeForLink(env)) return ['', `${start} run:`, `  ${command} install --link`];
  const shortcut =
    process.platform === 'win32'
      ? `function statusline { ${command} @args }`
      : `statusline() { ${command} "$@"; }`;
  return ['', `${start} add to your shell profile:`, `  ${shortcut}`];
}
