import { existsSync } from 'node:fs';
import { dirname } from 'node:path';
import { confirm } from '@clack/prompts';
import { type Env, messageOf } from '@statusline-kit/core/internal';
import { recordFile } from '@statusline-kit/engine';
import { HOSTS, type KnownHost } from '@statusline-kit/hosts';
import { say, table } from '../output/report';
import { forHost, invocation } from './invocation';
import { findOnPath } from './path';
import { readRecord } from './record';

function isHere({ name, setup }: KnownHost, env: Env): boolean {
  return findOnPath(name, env) !== null || existsSync(dirname(setup.settingsFile(env)));
}

/** Names the agents on this machine that do not have the line. A first install in a terminal asks about each. */
export async function offerOtherHosts(
  isFirstInstall: boolean,
  env: Env,
  install: (host: KnownHost) => void,
): Promise<void> {
  const without = (): KnownHost[] =>
    HOSTS.filter((host) => isHere(host, env) && readRecord(recordFile(host, env)).state === 'missing');
  for (const host of isFirstInstall && process.stdin.isTTY && process.stdout.isTTY ? without() : []) {
    say(['']);
    if ((await confirm({ message: `Show the line in ${host.title} too?`, initialValue: false })) !== true)
      continue;
    try {
      install(host);
    } catch (error) {
      say([messageOf(error)]);
    }
  }
  const steps = without().map((host): [string, string] => [
    forHost(`${invocation(env)} install`, host),
    host.title,
  ]);
  if (steps.length > 0) say(['', 'Other agents on this machine can show it too:', ...table(steps)]);
}
