import { type Setting, settingOf } from './settings';

/** A repository on a forge. Its address is left out, since that can hold a password. */
export interface Remote {
  /** The user or organisation, with any groups below it. */
  owner: string;
  name: string;
}

export interface Remotes {
  origin: Remote | null;
  /** The remote named `upstream`, or else the one that the branch follows. */
  upstream: Remote | null;
  /** The remotes named `origin` and `upstream` are different repositories. */
  isFork: boolean | null;
}

/** Reads `https://host/owner/name.git`, `ssh://git@host:22/owner/name` and `git@host:owner/name`. */
function parseRemote(url: string): Remote | null {
  const path = /^(?:(?!file:)[a-z+]+:\/\/[^/]+\/|[^/:]{2,}:(?!\/\/))([^?#]*)/i.exec(url)?.[1] ?? '';
  // Azure DevOps has `v3/org/project/name` and `org/project/_git/name`.
  const parts = path
    .replace(/^v3\/(?=.+\/.+\/)/, '')
    .split('/')
    .filter((part) => part && part !== '_git');
  const name = parts.pop()?.replace(/\.git$/, '');
  return name && parts.length > 0 ? { owner: parts.join('/'), name } : null;
}

export function remotesOf(settings: readonly Setting[], branch: string | undefined): Remotes {
  const remote = (name: string | undefined): Remote | null =>
    parseRemote(settings.find(({ key }) => key === `remote.${name}.url`)?.value ?? '');
  const [origin, named] = [remote('origin'), remote('upstream')];
  return {
    origin,
    upstream: named ?? remote(settingOf(settings, `branch.${branch}.remote`)),
    isFork: origin !== null && named !== null && (origin.owner !== named.owner || origin.name !== named.name),
  };
}
