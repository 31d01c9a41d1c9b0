import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { quoteForSh } from '../install/shell';

/** The text of `launcher.sh`, with the paths of one installation written into it. */
export function launcherScript(paths: { node: string; entry: string; state: string }): string {
  const template = readFileSync(join(__dirname, 'launcher.sh'), 'utf8');
  return template.replace(
    /^(node|entry|state)=@[A-Z]+@$/gm,
    (_, name: keyof typeof paths) => `${name}=${quoteForSh(paths[name])}`,
  );
}
