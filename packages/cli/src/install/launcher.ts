import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildIn } from '@statusline-kit/engine';
import { flagsOf, HOSTS, type KnownHost, nameFor, PROFILE_IN_SHELL } from '@statusline-kit/hosts';
import { quote } from 'shlex';

function caseOf(host: KnownHost): string {
  return `'${flagsOf(host).join(' ')}') host_pid=$${host.pidVariable} ending=${nameFor(host, '')}`;
}

/** The text of a build's `launcher.sh`, with one installation's values written into it. */
export function launcherScript(dist: string, node: string): string {
  const values: Record<string, string> = {
    NODE: quote(node),
    ENTRY: quote(join(dist, 'statusline.cjs')),
    BUILD: quote(buildIn(dist)),
    FOLDER: PROFILE_IN_SHELL,
    HOSTS: HOSTS.map(caseOf).join(' ;;\n  '),
  };
  return readFileSync(join(dist, 'launcher.sh'), 'utf8').replace(
    /@([A-Z]+)@/g,
    (mark, name: string) => values[name] ?? mark,
  );
}
