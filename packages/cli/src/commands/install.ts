import type { Env } from '@statusline-kit/core/internal';
import { stopEngines } from '@statusline-kit/engine';
import { DEFAULT_HOST, type KnownHost, stateDir } from '@statusline-kit/hosts';
import type { Command } from 'commander';
import { version } from '../../../../package.json';
import { formatFinding } from '../doctor/finding';
import { checkHostSettings } from '../doctor/host-settings';
import { offerImport } from '../import/offer';
import { appDir, binOf, runningPackage } from '../install/app';
import { type Installed, install } from '../install/install';
import { forHost, invocation, saveInvocation } from '../install/invocation';
import { offerOtherHosts } from '../install/offer-hosts';
import { offerLink, shortNameAdvice } from '../install/offer-link';
import { say, shortPath, table } from '../output/report';
import { linkEditorTypes } from '../packages/editor-types';
import { offerToLearn } from './eta/offer';
import { hostOption } from './host-option';

function headline({ host, build, replaced, settingsChanged }: Installed): string {
  if (settingsChanged) return `Installed statusline-kit ${version}. ${host.setup.afterInstall.join('\n')}`;
  return replaced === build
    ? `statusline-kit ${version} is already installed.`
    : `Updated the installed copy to statusline-kit ${version}.`;
}

function changes(installed: Installed, env: Env): string[] {
  const { host, build, backup, damagedRecord, previousCommand, isKept } = installed;
  const rows: [string, string][] = [
    ['Program', shortPath(appDir(stateDir(env), build), env)],
    ['Settings', shortPath(host.setup.settingsFile(env), env)],
  ];
  if (backup) rows.push(['Backup', shortPath(backup, env)]);
  if (damagedRecord) rows.push(['Damaged record', `saved as ${shortPath(damagedRecord, env)}`]);
  if (previousCommand) rows.push([isKept ? 'Kept as a row' : 'Replaced', previousCommand]);
  return table(rows);
}

/** Settings that are not ours to change, and would keep the line from showing here. */
function obstacles(host: KnownHost, env: Env): string[] {
  const found = checkHostSettings(host, process.cwd(), env).findings.filter(
    ({ level }) => level === 'broken',
  );
  return found.length > 0 ? ['But first:', ...found.flatMap(formatFinding), ''] : [];
}

function nextSteps({ host, previousCommand, isKept }: Installed, env: Env): string[] {
  const command = invocation(env);
  const steps: [string, string][] = [
    [`${command} edit`, 'choose the segments and the look'],
    [forHost(`${command} doctor`, host), 'check the set-up'],
    [
      forHost(`${command} uninstall`, host),
      previousCommand ? 'go back to your previous line' : 'take it out again',
    ],
  ];
  if (previousCommand && !isKept && !host.serve)
    steps.push([forHost(`${command} install --keep`, host), 'show your previous line too']);
  return ['Next:', ...table(steps), ...shortNameAdvice(env)];
}

function aboutKeeping({ isKept, isKeepForgotten }: Installed, keep: boolean | undefined): string[] {
  if (keep && !isKept) return ['There was no previous status line to keep.'];
  return isKeepForgotten ? ['The install record was lost, so your previous line is not kept as a row.'] : [];
}

export function registerInstall(program: Command): void {
  program
    .command('install')
    .description("make this your agent's status line, or upgrade the installed copy")
    .addOption(hostOption())
    .option('--keep', 'show the previous status line as a row of this one')
    .option('--no-keep', 'stop showing the previous status line')
    .option('--link', 'link a "statusline" command into a folder of yours on PATH')
    .option('--no-link', 'remove that link, and do not offer it')
    .action(
      async ({ host, link, keep }: { host: KnownHost; link?: boolean; keep?: boolean }, command: Command) => {
        const { env } = process;
        const installed = install(runningPackage(), host, env, keep ?? null);
        if (installed.build !== installed.replaced) await stopEngines(stateDir(env));
        linkEditorTypes(env);
        const aboutLink = await offerLink(link ?? null, installed.replaced === null, env);
        saveInvocation(env);
        say([
          headline(installed),
          ...aboutKeeping(installed, keep),
          ...aboutLink,
          '',
          ...changes(installed, env),
          '',
        ]);
        if (host === DEFAULT_HOST) await offerToLearn(binOf(appDir(stateDir(env), installed.build)), env);
        say(['', ...obstacles(host, env), ...nextSteps(installed, env)]);
        await offerImport(installed, env);
        if (command.getOptionValueSource('host') !== 'default') return;
        await offerOtherHosts(installed.replaced === null, env, (other) => {
          const added = install(runningPackage(), other, env, null);
          say([headline(added), ...changes(added, env).slice(1), ...obstacles(other, env)]);
        });
      },
    );
}
