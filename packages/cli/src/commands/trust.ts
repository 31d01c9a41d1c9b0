import { dirname, relative, resolve } from 'node:path';
import { revokeTrust, type TrustResult, trustFolder, trustProject } from '@statusline-kit/config/manage';
import { cleanText, tryTo } from '@statusline-kit/core/internal';
import type { Command } from 'commander';
import { invocation } from '../install/invocation';
import { provideEditorTypes } from '../packages/editor-types';

/** The config's own files by name, and each package with the number of its files. */
function summarize(bundled: string[], folder: string): string[] {
  const counts = new Map<string, number>();
  for (const path of bundled.map((file) => relative(folder, file)).sort()) {
    const name = /.*node_modules[\\/]((@[^\\/]+[\\/])?[^\\/]+)/.exec(path)?.[1];
    const label = name === undefined ? path : `package ${name}`;
    counts.set(label, (counts.get(label) ?? 0) + 1);
  }
  return [...counts].map(([label, count]) => (count > 1 ? `${label} (${count} files)` : label));
}

function report(result: TrustResult): string[] {
  const { file } = result;
  if (result.outcome !== 'trusted') {
    const reason =
      result.outcome === 'home' ? 'is your home config' : 'uses only built-in segments and runs no command';
    return [`${file} ${reason}, so it needs no trust.`];
  }
  return [
    `Trusted the config in ${dirname(file)}, made of:`,
    ...summarize(result.bundled, trustFolder(file)).map((entry) => `  ${entry}`),
    `After a change to any of these, run again: ${invocation(process.env)} trust`,
  ];
}

function reportRevoked(dir: string): string {
  const folder = revokeTrust(dir, process.env);
  return folder ? `No longer trusting ${folder}.` : `Nothing was trusted in ${resolve(dir)}.`;
}

export function registerTrust(program: Command): void {
  program
    .command('trust')
    .description("let a project's config run, as it is now")
    .argument('[dir]', "the project's folder", '.')
    .option('--revoke', 'take the trust back')
    .action(async (dir: string, { revoke }: { revoke?: true }) => {
      try {
        const result = revoke ? null : await trustProject(dir, process.env);
        // A read-only checkout is trusted all the same.
        if (result) tryTo(() => provideEditorTypes(result.file, process.env));
        const lines = result ? report(result) : [reportRevoked(dir)];
        console.log(lines.map(cleanText).join('\n'));
      } finally {
        // Fires only if the config has left a timer or a child that would keep us waiting.
        setTimeout(() => process.exit(), 100).unref();
      }
    });
}
