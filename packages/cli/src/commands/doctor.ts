import { withCommand } from '@statusline-kit/config/manage';
import type { KnownHost } from '@statusline-kit/hosts';
import type { Command } from 'commander';
import { examine } from '../doctor/examine';
import { count, formatReport } from '../doctor/finding';
import { invocation } from '../install/invocation';
import { printable } from '../output/report';
import { hostOption } from './host-option';

export function registerDoctor(program: Command): void {
  program
    .command('doctor')
    .description('find out why the line is blank, old, slow or wrong in this folder')
    .addOption(hostOption())
    .option('--notify', 'send a test notification too')
    .action(async (flags: { host: KnownHost; notify?: boolean }) => {
      const sections = await examine(process.cwd(), process.env, flags);
      const report = printable(withCommand(formatReport(sections).join('\n'), invocation(process.env)));
      // The config has run in this process, and may have left a timer.
      process.stdout.write(`${report}\n`, () => process.exit(count(sections, 'broken') > 0 ? 1 : 0));
    });
}
