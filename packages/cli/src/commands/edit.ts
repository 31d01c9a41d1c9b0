import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type Command, Option } from 'commander';
import type * as Editor from '../edit/run';
import { runningPackage } from '../install/app';

async function edit(flags: Editor.EditFlags): Promise<void> {
  const { stdin, stdout, env } = process;
  if (!stdin.isTTY || !stdout.isTTY || env.TERM === 'dumb') {
    const cause =
      stdin.isTTY && stdout.isTTY ? 'TERM is "dumb"' : `its ${stdin.isTTY ? 'output' : 'input'} is not one`;
    throw new Error(
      `edit needs a terminal, and ${cause}. Run it in one, or change the config by hand and run "statusline preview".`,
    );
  }
  // Ink and the parsers are a bundle of their own, which no other command pays for.
  const bundle = pathToFileURL(join(runningPackage(), 'dist', 'edit.mjs'));
  const { runEditor }: typeof Editor = await import(bundle.href);
  await runEditor(flags);
}

export function registerEdit(program: Command): void {
  program
    .command('edit')
    .description('change your status line in a full-screen editor')
    .option('--config <file>', 'edit this config, and trust it')
    .addOption(
      new Option('--home', "edit the home config, even where a project's is in force").conflicts('config'),
    )
    .action(edit);
}
