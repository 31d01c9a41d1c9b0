/** A link is made only where it is known to lead somewhere. */
import { join } from 'node:path';
import type { Context, Files } from '@statusline-kit/core';
import { fileStamp } from './head';
import { findRepository, type Repository } from './repository';

type Position = { branch: string | null; commit: string | null };

const ROUTES = {
  github: { branch: 'tree', commit: 'commit' },
  gitlab: { branch: '-/tree', commit: '-/commit' },
  bitbucket: { branch: 'branch', commit: 'commits' },
  codeberg: { branch: 'src/branch', commit: 'commit' },
};

/** The public forges, which also take SSH on port 443 under a second name. */
const PUBLIC_HOST = /^(?:ssh\.|altssh\.|www\.)?((github|gitlab)\.com|(bitbucket|codeberg)\.org)$/;
/** An organisation's own, such as `gitlab.example.com`. `github.com-work` is how people name an SSH alias. */
const OWN_HOST = /^(github|gitlab)\.(?!com\b)[\w.-]+\.[a-z]+(?::\d+)?$/;
const TTL_MS = 60_000;

const encodePath = (path: string): string => path.split('/').map(encodeURIComponent).join('/');

function isForge(name: string | undefined): name is keyof typeof ROUTES {
  return name !== undefined && name in ROUTES;
}

/** The host names one remote for the session, which says nothing of a submodule or a repository next door. */
function isAnotherRepository({ root, commonDir }: Repository, { input, files, env }: Context): boolean {
  const project = input.workspace.project_dir;
  if (!project || project === root) return false;
  return (findRepository(project, files, env)?.commonDir ?? commonDir) !== commonDir;
}

function isSshAlias(host: string, { env, files }: Context): boolean {
  const config = files.read(join(env.HOME ?? env.USERPROFILE ?? '', '.ssh', 'config')) ?? '';
  return config
    .toLowerCase()
    .split(/^\s*host\s/m)
    .some((block) => {
      const names = block.split('\n', 1)[0]?.trim().split(/\s+/) ?? [];
      return names.includes(host) && (/^\s*hostname[\s=]+(\S+)/m.exec(block)?.[1] ?? host) !== host;
    });
}

/** A server that is reached only by SSH may have no web pages. */
function isFetchedOverHttps(host: string, { commonDir }: Repository, files: Files): boolean {
  const urls = files
    .read(join(commonDir, 'config'))
    ?.matchAll(/^\s*url\s*=\s*"?https:\/\/(?:[^/@\s]*@)?([^/\s]+)/gim);
  return [...(urls ?? [])].some(([, name]) => name?.toLowerCase() === host);
}

/** A repository that has never fetched from `origin` says nothing of what is there. */
function isUnpushed(branch: string, { commonDir }: Repository, files: Files): boolean {
  const loose = join(commonDir, 'refs', 'remotes', 'origin');
  if (files.stat(join(loose, branch))?.isDirectory === false) return false;
  const packed = files.read(join(commonDir, 'packed-refs')) ?? '';
  const hasFetched = files.list(loose).length > 0 || packed.includes(' refs/remotes/origin/');
  return hasFetched && !packed.includes(` refs/remotes/origin/${branch}\n`);
}

function pageOf({ branch, commit }: Position, repository: Repository, context: Context): string | null {
  const { input, files } = context;
  const { owner, name } = input.workspace.repo;
  const host = input.workspace.repo.host?.toLowerCase();
  if (!host || !owner || !name || !/^[\w.-]+(:\d+)?$/.test(host)) return null;
  if (isAnotherRepository(repository, context)) return null;
  const [, site, dotCom, dotOrg] = PUBLIC_HOST.exec(host.replace(/:\d+$/, '')) ?? [];
  const own = site || isSshAlias(host, context) ? undefined : OWN_HOST.exec(host)?.[1];
  if (!site && !own && !isFetchedOverHttps(host, repository, files)) return null;
  const home = `https://${site ?? host}/${encodePath(`${owner}/${name}`)}`;
  const forge = dotCom ?? dotOrg ?? own;
  if (!isForge(forge) || (branch && isUnpushed(branch, repository, files))) return home;
  return `${home}/${encodePath(branch ? `${ROUTES[forge].branch}/${branch}` : `${ROUTES[forge].commit}/${commit}`)}`;
}

/** The page of the branch or the commit on the `origin` remote, or else that of the repository. */
export function linkTo(
  position: Position,
  repository: Repository,
  context: Context,
): Promise<string | null> | null {
  const { cache, files, input } = context;
  if (!input.workspace.repo.host) return null;
  const pushed = fileStamp(
    join(repository.commonDir, 'refs', 'remotes', 'origin', position.branch ?? 'HEAD'),
    files,
  );
  const key = `link:${JSON.stringify([position, input.workspace.repo, input.workspace.project_dir, pushed])}`;
  return cache(key, { ttlMs: TTL_MS, shared: true }, () => pageOf(position, repository, context));
}
