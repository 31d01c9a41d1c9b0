import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildIn } from '@statusline-kit/engine';
import { IN_SHELL } from '@statusline-kit/hosts';
import { quote } from 'shlex';

/** The text of a build's `launcher.sh`, with one installation's values written into it. */
export function launcherScript(dist: string, node: string): string {
  const values: Record<string, string> = {
    NODE: quote(node),
    ENTRY: quote(join(dist, 'statusline.cjs')),
    BUILD: quote(buildIn(dist)),
    PID: IN_SHELL.pid,
    FOLDER: IN_SHELL.profile,
  };
  return readFileSync(join(dist, 'launcher.sh'), 'utf8').replace(
    /(?<==)@([A-Z]+)@$/gm,
    (mark, name: string) => values[name] ?? mark,
  );
}
