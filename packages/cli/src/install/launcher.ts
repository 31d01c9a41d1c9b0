import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildIn } from '@statusline-kit/engine';
import { quote } from 'shlex';

/** The text of a build's `launcher.sh`, with one installation's values written into it. */
export function launcherScript(dist: string, node: string): string {
  const values = { node, entry: join(dist, 'statusline.cjs'), build: buildIn(dist) };
  return readFileSync(join(dist, 'launcher.sh'), 'utf8').replace(
    /^(node|entry|build)=@[A-Z]+@$/gm,
    (_, name: keyof typeof values) => `${name}=${quote(values[name])}`,
  );
}
