import type { RunGit } from './run-git';

export interface Setting {
  /** `system`, `global`, `local` and so on. */
  scope: string;
  /** In lower case, but for a name in the middle, as in `remote.Origin.url`. */
  key: string;
  value: string;
}

const WANTED = String.raw`^(filter\.|lfs\.extension\.|diff\.ignoresubmodules$|submodule\..*\.(ignore|path)$|remote\..*\.url$|branch\..*\.remote$)`;

/** The settings that a status depends on, the strongest last. With `file`, those in that file alone. */
export async function readSettings(git: RunGit, file?: string): Promise<Setting[]> {
  const query = ['config', ...(file ? ['--file', file] : []), '-z', '--show-scope', '--get-regexp', WANTED];
  const { stdout, truncated } = await git(query, { alsoFine: 1 });
  if (truncated) throw new Error("the repository's config is too large to check");
  return [...stdout.matchAll(/([^\0]*)\0([^\0\n]*)\n?([^\0]*)\0/g)].map(
    ([, scope = '', key = '', value = '']) => ({
      scope,
      key,
      value,
    }),
  );
}

export function settingOf(settings: readonly Setting[], key: string): string | undefined {
  return settings.findLast((setting) => setting.key === key)?.value;
}
