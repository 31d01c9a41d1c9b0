import { packagesDir } from '@statusline-kit/config/manage';
import { type Env, stateDir, withLock } from '@statusline-kit/core/state';
import { linkEditorTypes } from './editor-types';

/** Adds or removes a package, and renews the editor's types. Two runs of npm at once would undo each other. */
export function changePackages<T>(env: Env, change: () => T): T {
  return withLock(packagesDir(stateDir(env)), () => {
    const result = change();
    linkEditorTypes(env);
    return result;
  });
}
