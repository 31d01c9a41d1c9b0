import { packagesDir } from '@statusline-kit/config/manage';
import { type Env, withLock } from '@statusline-kit/core/internal';
import { stateDir } from '@statusline-kit/hosts';
import { linkEditorTypes } from './editor-types';

/** Adds or removes a package, and renews the editor's types. Two runs of npm at once would undo each other. */
export function changePackages<T>(env: Env, change: () => T): T {
  return withLock(packagesDir(stateDir(env)), () => {
    const result = change();
    linkEditorTypes(env);
    return result;
  });
}
