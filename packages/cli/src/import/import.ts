import { existsSync, statSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { confirm } from '@clack/prompts';
import {
  configOfFolder,
  folderOf,
  homeConfig,
  isHomeConfig,
  printConfig,
} from '@statusline-kit/config/manage';
import { type Env, homeDir } from '@statusline-kit/core/internal';
import { convert, type DataConfig, readSettings } from '@statusline-kit/import';
import { saveConfig } from '../init/save';
import { invocation } from '../install/invocation';
import { printable, say, shortPath, table } from '../output/report';
import { exitCleanlyWhenStopped, outputEnv, print } from '../output/terminal';
import { typesReference } from '../packages/editor-types';
import { withExtras } from './extras';
import { sampleOf, summaryOf } from './report';

export interface ImportFlags {
  out?: string;
  json?: boolean;
  force?: boolean;
  /** Whether to add the time left and the context bar. Unset, they are offered. */
  extras?: boolean;
}

interface Target {
  file: string;
  /** The config that has to make way for it. */
  existing: string | null;
}

function targetOf(out: string | undefined, source: string, env: Env): Target {
  if (out === undefined) {
    const existing = homeConfig(env);
    return { file: resolve(existing ? dirname(existing) : homeDir(env), 'statusline.config.ts'), existing };
  }
  const file = resolve(out);
  if (file === source) throw new Error(`${out} is the file to import. Give --out another name.`);
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`${out} is a folder. Give --out a file, such as ${join(out, 'statusline.config.ts')}.`);
  return { file, existing: existsSync(file) ? file : null };
}

async function mayReplace(name: string): Promise<boolean> {
  const message = printable(`Replace ${name}? A copy is kept.`);
  return (await confirm({ message, initialValue: false })) === true;
}

async function offerExtras(config: DataConfig, canAsk: boolean, env: Env): Promise<DataConfig> {
  const extended = withExtras(config);
  const row = await sampleOf({ ...config, lines: extended.lines.slice(-1) }, outputEnv());
  await print([
    'ccstatusline has no time left, and no context bar that shows what fills the context:',
    '',
    ...row,
    '',
  ]);
  if (canAsk) return (await confirm({ message: 'Add them, as one more row?' })) === true ? extended : config;
  say([
    `To add them as one more row, import again with --extras --force, or run "${invocation(env)} edit".`,
    '',
  ]);
  return config;
}

function textOf(config: DataConfig, file: string, env: Env): string {
  // Editor types need a folder beside the config, which a file in some other place should not leave there.
  const isFindable = basename(file).startsWith('statusline.config.');
  return printConfig(config, file, {
    comment: 'Imported from ccstatusline.',
    typesLine: isFindable ? typesReference(file, env) : null,
  });
}

function nextSteps(file: string, env: Env): string[] {
  const command = invocation(env);
  const isHome = isHomeConfig(file, env);
  const inForce = isHome ? homeConfig(env) : configOfFolder(folderOf(file));
  if (inForce !== file) {
    const advice = inForce
      ? `${shortPath(inForce, env)} is used instead`
      : 'a config is found by the name statusline.config.*';
    return [`It is not in use: ${advice}.`];
  }
  const steps: [string, string][] = [[`${command} edit`, 'change it']];
  if (!isHome) steps.unshift([`${command} trust`, 'let it run in its project']);
  return ['', 'Next:', ...table(steps)];
}

/** Writes the config that a ccstatusline settings file describes, and says what became of each widget. */
export async function importSettings(source: string, flags: ImportFlags, env: Env): Promise<void> {
  exitCleanlyWhenStopped();
  const { settings, isCutShort } = readSettings(source);
  const conversion = convert(settings);
  const { widgets, notes } = conversion;
  const { file, existing } = targetOf(flags.out, source, env);
  const isEmpty = conversion.config.lines.length === 0;
  const canAsk = !flags.json && process.stdin.isTTY && process.stdout.isTTY;
  const inTheWay = existing && !flags.force && shortPath(existing, env);
  if (inTheWay && !canAsk) {
    throw new Error(
      `${inTheWay} already exists. Add --force to replace it and keep a copy, or --out FILE to write elsewhere.`,
    );
  }

  let config = flags.extras ? withExtras(conversion.config) : conversion.config;
  if (!flags.json) {
    if (!isEmpty) await print(['In a sample session:', '', ...(await sampleOf(config, outputEnv())), '']);
    say([...summaryOf(conversion), '']);
  }
  const isWanted = !isEmpty && (!inTheWay || (await mayReplace(inTheWay)));
  if (isWanted && !flags.json && flags.extras === undefined) config = await offerExtras(config, canAsk, env);
  const done = isWanted ? saveConfig(file, textOf(config, file, env), existing, env) : null;
  if (flags.json) {
    console.log(JSON.stringify({ widgets }));
    for (const note of notes) console.error(printable(note));
  } else if (done) {
    say([done, ...nextSteps(file, env)]);
  }

  if (!done)
    throw new Error(isEmpty ? 'No widget could be carried, so nothing was written.' : 'Nothing was written.');
  if (isCutShort) {
    throw new Error(
      `${source} is not valid JSON: it is cut short. Only what came before the cut was imported.`,
    );
  }
}
