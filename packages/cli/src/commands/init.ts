import { dirname, join, resolve } from 'node:path';
import { cancel, confirm, intro, outro } from '@clack/prompts';
import {
  configOfFolder,
  homeConfig,
  isHomeConfig,
  nearestConfig,
  suggest,
  withCommand,
} from '@statusline-kit/config/manage';
import { type Env, homeDir } from '@statusline-kit/core/internal';
import { openStage, situations } from '@statusline-kit/testing/preview';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { askChoices } from '../init/ask';
import { type Choices, configOf, DEFAULT_CHOICES, QUESTIONS } from '../init/choices';
import { configText } from '../init/config-text';
import { saveConfig } from '../init/save';
import { invocation } from '../install/invocation';
import { printable, say, shortPath, table } from '../output/report';
import { exitCleanlyWhenStopped, terminalColumns } from '../output/terminal';
import { typesReference } from '../packages/editor-types';

interface Flags extends Partial<Choices> {
  project?: boolean;
  force?: boolean;
  yes?: boolean;
}

const MAX_PREVIEW_COLUMNS = 120;

async function ask(given: Partial<Choices>, toReplace: string | null, env: Env): Promise<Choices | null> {
  exitCleanlyWhenStopped();
  intro('statusline init');
  if (toReplace) {
    const message = printable(`Replace ${shortPath(toReplace, env)}? A copy is kept.`);
    if ((await confirm({ message, initialValue: false })) !== true) return null;
  }
  const stage = openStage(env);
  const columns = Math.min(terminalColumns(), MAX_PREVIEW_COLUMNS);
  return askChoices({ ...DEFAULT_CHOICES, ...given }, given, async (choices) => {
    const { lines } = await stage.drawSituation(situations['mid-turn'], {
      config: configOf(choices),
      columns,
    });
    return lines;
  });
}

function nextSteps(file: string, env: Env): string[] {
  const command = invocation(env);
  const steps: [string, string][] = [
    [`${command} edit`, 'add, move and style segments'],
    [`${command} preview --watch`, 'see it as you edit the file'],
  ];
  if (!isHomeConfig(file, env)) steps.unshift([`${command} trust`, 'let it run, now and after each edit']);
  const nearest = nearestConfig(process.cwd());
  const warning =
    nearest && nearest !== file && !isHomeConfig(nearest, env)
      ? [`In this folder ${shortPath(nearest, env)} is used instead.`]
      : [];
  return [...warning, '', 'Next:', ...table(steps)];
}

async function init({ project, force, yes, ...given }: Flags): Promise<void> {
  const { env, stdin, stdout } = process;
  const folder = project ? process.cwd() : resolve(homeDir(env));
  const existing = project ? configOfFolder(folder) : homeConfig(env);
  const file = join(existing ? dirname(existing) : folder, 'statusline.config.ts');
  const canAsk = stdin.isTTY && stdout.isTTY && !yes;
  if (existing && !force && !canAsk) {
    throw new Error(`${shortPath(existing, env)} already exists. Add --force to replace it; a copy is kept.`);
  }

  const choices = canAsk ? await ask(given, force ? null : existing, env) : { ...DEFAULT_CHOICES, ...given };
  if (!choices) {
    process.exitCode = 1;
    return cancel('Nothing was written.');
  }

  const text = withCommand(
    configText(choices, typesReference(file, env)),
    project ? 'statusline' : invocation(env),
  );
  const done = saveConfig(file, text, existing, env);
  if (canAsk) outro(printable(done));
  say([...(canAsk ? [] : [done]), ...nextSteps(file, env)]);
}

function choiceOption(key: string, names: string[]): Option {
  return new Option(`--${key} <name>`, names.join(', ')).argParser((text) => {
    const name = text.trim().toLowerCase().replace(/[ _]/g, '-');
    if (names.includes(name)) return name;
    throw new InvalidArgumentError(suggest(name, names, `Use one of ${names.join(', ')}.`));
  });
}

export function registerInit(program: Command): void {
  const command = program
    .command('init')
    .description('choose a look, and write it to ~/statusline.config.ts');
  for (const [key, { hints }] of Object.entries(QUESTIONS))
    command.addOption(choiceOption(key, Object.keys(hints)));
  command
    .option('--project', 'write the config in the current folder instead')
    .option('--force', 'replace a config that is there, keeping a copy')
    .option('-y, --yes', 'ask nothing, and take the default for each choice not given')
    .action(init);
}
