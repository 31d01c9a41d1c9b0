import { addedPackages, packagesDir, tarballOf } from '@statusline-kit/config/manage';
import { type Env, removePath } from '@statusline-kit/core/internal';
import { stateDir } from '@statusline-kit/hosts';
import { npm } from './npm';

/** Undoes `addPackage`. A linked folder itself is left alone. */
export function removePackage(name: string, env: Env): void {
  const state = stateDir(env);
  const added = addedPackages(state);
  if (!added.includes(name)) {
    const choice = added.length > 0 ? `Name one of: ${added.join(', ')}.` : 'No package has been.';
    throw new Error(`${name} has not been added. ${choice}`);
  }
  npm('uninstall', [name], packagesDir(state), env);
  removePath(tarballOf(state, name));
}
