import { setTimeout as sleep } from 'node:timers/promises';
import type { Env } from '@statusline-kit/core/internal';
import { recordFile, stopEngines } from '@statusline-kit/engine';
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

function outcomeOf({ wasInstalled, hasLine, command }: Uninstalled, settings: string): string {
  if (command)
    return wasInstalled
      ? `Your previous status line is back: ${command}`
      : `${settings} has another status line, which was left alone: ${command}`;
  if (wasInstalled)
    return hasLine
      ? `Your previous settings are back in ${settings}.`
      : `Removed the status line from ${settings}.`;
  return `${settings} ${hasLine ? 'does not run statusline-kit' : 'has no status line'}, so there is nothing to undo.`;
}

function describe(uninstalled: Uninstalled, host: KnownHost, env: Env): string[] {
  const left = `The program, your history and the backups are still in ${shortPath(stateDir(env), env)}.`;
  return [
    outcomeOf(uninstalled, shortPath(host.setup.settingsFile(env), env)),
    ...(uninstalled.wasInstalled ? [left] : []),
  ];
}

/** The link stays while any other settings file has the line. */
function aboutOthers(own: KnownHost, env: Env): string[] {
  const others = readRecords(stateDir(env)).filter(({ file }) => file !== recordFile(own, env));
  if (others.length === 0) return removeLinks(env).map((file) => `Removed the link ${shortPath(file, env)}.`);
  return others.map(({ host, file }) =>
    file === recordFile(host, env)
      ? `${host.title} still has it: ${forHost(`${invocation(env)} uninstall`, host)}`
      : `Another folder of ${host.title} still has it.`,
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
