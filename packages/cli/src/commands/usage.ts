import type { Command } from 'commander';
import type { UsageFlags } from '../usage/request';
import { showUsage } from '../usage/show';

/** For the help and for mistakes. With flags that it knows, `main.ts` runs the command without this bundle. */
export function registerUsage(program: Command): void {
  program
    .command('usage')
    .description('show cost and work time by day, project or model')
    .option('--by <day|project|model>', 'what each row is (default: day)')
    .option('--days <count>', 'how many days, ending with today (default: 7)')
    .option('--json', 'print the rows as one line of JSON')
    // Named here directly, its bundle would be loaded for every command.
    .action((flags: UsageFlags) => showUsage(flags));
}
