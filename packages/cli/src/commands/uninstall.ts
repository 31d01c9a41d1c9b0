import { setTimeout as sleep } from 'node:timers/promises';
import type { Env } from '@statusline-kit/core/internal';
import { stopEngines } from '@statusline-kit/engine';
import { stateDir, userSettingsFile } from '@statusline-kit/hosts';
import type { Command } from 'commander';
import { removeLinks } from '../install/link';
import { type Uninstalled, uninstall } from '../install/uninstall';
import { say, shortPath } from '../output/report';

/** An open window goes on refreshing until it has read the settings again, and a refresh starts an engine. */
const LAST_REFRESH_MS = 2000;

function describe({ wasInstalled, command }: Uninstalled, env: Env): string[] {
  const settings = shortPath(userSettingsFile(env), env);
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

export function registerUninstall(program: Command): void {
  program
    .command('uninstall')
    .description('put the previous status line back')
    .action(async () => {
      const { env } = process;
      const lines = describe(uninstall(env), env);
      say([...lines, ...removeLinks(env).map((file) => `Removed the link ${shortPath(file, env)}.`)]);
      if ((await stopEngines(stateDir(env))) === 0) return;
      await sleep(LAST_REFRESH_MS);
      await stopEngines(stateDir(env));
    });
}
