import { resolve } from 'node:path';
import { settingsFile } from '@statusline-kit/import';
import type { Command } from 'commander';
import { type ImportFlags, importSettings } from '../import/import';

export function registerImport(program: Command): void {
  program
    .command('import')
    .description('write the config that draws your ccstatusline layout')
    .argument('[file]', "ccstatusline's settings (default: ~/.config/ccstatusline/settings.json)")
    .option('--out <file>', 'write here, as .ts, .js, .json or .yaml (default: ~/statusline.config.ts)')
    .option('--force', 'replace a config that is there, keeping a copy')
    .option('--extras', 'add a row with the time left and the context bar (default: ask)')
    .option('--no-extras', 'do not offer that row')
    .option('--json', 'print what became of each widget as JSON')
    .action((file: string | undefined, flags: ImportFlags) =>
      importSettings(resolve(file ?? settingsFile(process.env)), flags, process.env),
    );
}
