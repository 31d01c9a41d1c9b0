import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { confirm } from '@clack/prompts';
import { homeConfig } from '@statusline-kit/config/manage';
import { type Env, homeDir, messageOf } from '@statusline-kit/core/internal';
import { settingsFile } from '@statusline-kit/import';
import type { Installed } from '../install/install';
import { invocation } from '../install/invocation';
import { typedPath } from '../install/shell';
import { say } from '../output/report';
import { importSettings } from './import';

/** The settings file that a status line command reads, if that command is ccstatusline. */
function settingsOf(command: string, env: Env): string | null {
  if (!/(?<![\w-])ccstatusline(?![\w-])/i.test(command)) return null;
  const [, ...spellings] = /--config\s+(?:"([^"]+)"|'([^']+)'|(\S+))/.exec(command) ?? [];
  const named = spellings.find(Boolean);
  const inHome = named && /^(?:~|\$HOME|\$\{HOME\})\/(.*)/.exec(named)?.[1];
  const file = inHome ? join(homeDir(env), inHome) : named ? resolve(named) : settingsFile(env);
  return existsSync(file) ? file : null;
}

/** Offers to import the line that an install has just replaced. A failed import does not fail the install. */
export async function offerImport({ previousCommand, replaced }: Installed, env: Env): Promise<void> {
  const file = previousCommand && settingsOf(previousCommand, env);
  const isFirstInstall = replaced === null;
  if (!file || (!isFirstInstall && homeConfig(env))) return;

  const message = 'Import your ccstatusline layout?';
  if (isFirstInstall && process.stdin.isTTY && process.stdout.isTTY) {
    say(['']);
    if ((await confirm({ message })) === true)
      return importSettings(file, {}, env).catch((error: unknown) => say([messageOf(error)]));
  }
  const argument = file === settingsFile(env) ? '' : ` ${typedPath(file, homeDir(env), process.platform)}`;
  say(['', 'To bring your ccstatusline layout along, run:', `  ${invocation(env)} import${argument}`]);
}
