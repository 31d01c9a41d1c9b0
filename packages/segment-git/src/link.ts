import type { Context } from '@statusline-kit/core';
import { findRepository, type Repository } from './repository';

const encodePath = (path: string): string => path.split('/').map(encodeURIComponent).join('/');

function routesOf(host: string): { branch: string; commit: string } {
  if (host.includes('gitlab')) return { branch: '-/tree', commit: '-/commit' };
  if (host === 'bitbucket.org') return { branch: 'branch', commit: 'commits' };
  if (host === 'codeberg.org') return { branch: 'src/branch', commit: 'commit' };
  return { branch: 'tree', commit: 'commit' };
}

/** The host names one remote for the session, which says nothing of a submodule or a repository next door. */
function isAnotherRepository({ root, commonDir }: Repository, { input, files }: Context): boolean {
  const project = input.workspace.project_dir;
  if (!project || project === root) return false;
  return (findRepository(project, files)?.commonDir ?? commonDir) !== commonDir;
}

/** The web page of the branch, or else of the commit, on the `origin` remote. */
export function linkTo(
  { branch, commit }: { branch: string | null; commit: string | null },
  repository: Repository,
  context: Context,
): string | null {
  const { host, owner, name } = context.input.workspace.repo;
  if (!host || !owner || !name || !/^[\w.-]+(:\d+)?$/.test(host)) return null;
  if (isAnotherRepository(repository, context)) return null;
  const routes = routesOf(host);
  const page = branch ? `${routes.branch}/${branch}` : `${routes.commit}/${commit}`;
  return `https://${host}/${encodePath(`${owner}/${name}/${page}`)}`;
}
