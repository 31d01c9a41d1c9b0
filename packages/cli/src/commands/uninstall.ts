import { setTimeout as sleep } from 'node:timers/promises';
import type { Env } from '@statusline-kit/core/internal';
import { stopEngines } from '@statusline-kit/engine';
import { type KnownHost, stateDir } from '@statusline-kit/hosts';
import type { Command } from 'commander';
import { forHost, invocation } from '../install/invocation';
import { removeLinks } from '../install/link';
import { readRecords } from '../install/record';
import { type Uninstalled, uninstall } from '../install/uninstall';
import { say, shortPath } from '../output/report';
import { hostOption } from './host-option';

/** An open window goes on refreshing until it has read the settings again, and a refresh starts an engine. */
const LAST_REFRESH_MS = 2000;

function describe({ wasInstalled, command }: Uninstalled, host: KnownHost, env: Env): string[] {
  const settings = shortPath(host.setup.settingsFile(env), env);
  if (!wasInstalled) {
    return [
      command
        ? `${settings} has another status line, which was left alone: ${command}`
        : `${settings} has no status line, so there is nothing to undo.`,
    ];
  }
  return [
    command ? `Your previous status line is back: ${command}` : `Removed the status line from ${settings}.`,
    `The program, your history and the backups are still in ${shortPath(stateDir(env), env)}.`,
  ];
}

/** The link stays while another host has the line. */
function aboutOthers(host: KnownHost, env: Env): string[] {
  const others = readRecords(stateDir(env)).filter((other) => other.host !== host);
  if (others.length === 0) return removeLinks(env).map((file) => `Removed the link ${shortPath(file, env)}.`);
  return others.map(
    (other) => `${other.host.title} still has it: ${forHost(`${invocation(env)} uninstall`, other.host)}`,
  );
}

export function registerUninstall(program: Command): void {
  program
    .command('uninstall')
    .description('put the previous status line back')
    .addOption(hostOption())
    .action(async ({ host }: { host: KnownHost }) => {
      const { env } = process;
      const lines = describe(uninstall(host, env), host, env);
      say([...lines, ...aboutOthers(host, env)]);
      if ((await stopEngines(stateDir(env))) === 0) return;
      await sleep(LAST_REFRESH_MS);
      await stopEngines(stateDir(env));
    });
}
